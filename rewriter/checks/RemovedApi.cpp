#include "checks/RemovedApi.h"

#include "checks/Checks.h"
#include "facts/Recognize.h"
#include "source/LegacyNames.h"

#include "llvm/Support/Path.h"

using namespace clang;

namespace texmod {
namespace {

constexpr Renaming ThreadCalls[] = {{"cudaThreadSynchronize", "cudaDeviceSynchronize"},
                                    {"cudaThreadExit", "cudaDeviceReset"},
                                    {"cudaThreadSetLimit", "cudaDeviceSetLimit"},
                                    {"cudaThreadGetLimit", "cudaDeviceGetLimit"},
                                    {"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
                                    {"cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"}};
constexpr Renaming Intrinsics[] = {{"saturate", "__saturatef"},
                                   {"float_as_int", "__float_as_int"},
                                   {"int_as_float", "__int_as_float"},
                                   {"float_as_uint", "__float_as_uint"},
                                   {"uint_as_float", "__uint_as_float"},
                                   {"mul24", "__mul24"},
                                   {"umul24", "__umul24"}};
/// The new functions also need a mask, so there is no fix.
constexpr Renaming Irreplaceable[] = {{"__shfl", "__shfl_sync"},
                                      {"__shfl_up", "__shfl_up_sync"},
                                      {"__shfl_down", "__shfl_down_sync"},
                                      {"__shfl_xor", "__shfl_xor_sync"},
                                      {"__ballot", "__ballot_sync"},
                                      {"__any", "__any_sync"},
                                      {"__all", "__all_sync"}};
constexpr llvm::StringLiteral Fields[] = {"clockRate",
                                          "memoryClockRate",
                                          "computeMode",
                                          "deviceOverlap",
                                          "maxTexture1DLinear",
                                          "kernelExecTimeoutEnabled",
                                          "singleToDoublePrecisionPerfRatio",
                                          "cooperativeMultiDeviceLaunch"};

const Renaming *lookUp(ArrayRef<Renaming> Table, StringRef Name) {
  const Renaming *Found = find_if(Table, [&](const Renaming &Entry) { return Entry.Old == Name; });
  return Found == Table.end() ? nullptr : Found;
}

Finding removed(Place At, const Twine &Message, std::vector<Edit> Fix = {}) {
  const bool HasFix = !Fix.empty();
  return {HasFix ? Finding::Warning : Finding::Error,     check::RemovedApi.str(), At, Message.str(), {},
          HasFix ? Finding::Migration : Finding::Nothing, std::move(Fix)};
}

Finding renamed(Span Name, const Renaming &Entry, size_t Skipped = 0) {
  return removed(Name.begin(), "'" + Entry.Old + "' is gone from CUDA 13; use '" + Entry.New + "'",
                 {{Name, Entry.New.drop_front(Skipped).str()}});
}

/// Whole is `Base.Field` or `Base->Field`; an empty Base means that it cannot be rewritten.
Finding removedField(Place At, StringRef Field, Span Whole, Span Base, bool IsArrow) {
  const std::string Gone = "'cudaDeviceProp::" + Field.str() + "' is gone from CUDA 13; ";
  if (Field == "cooperativeMultiDeviceLaunch")
    return removed(At, Gone + "so is the launch that it told of, so remove this code");
  if (!Whole || !Base)
    return removed(At, Gone + "ask cudaDeviceGetAttribute for the value, and drop any write");
  return removed(At, Gone + "use 'texmod::" + Field + "'",
                 {{Whole.before(), "texmod::" + Field.str() + (IsArrow ? "(*" : "("), Edit::Opening},
                  {{Whole.File, Base.End, Whole.End}, ")"}});
}

class RemovedApiCheck : public Listener {
public:
  RemovedApiCheck(TokenLog &Log, Facts &Out) : Log(Log), Out(Out) {}

  void statement(const Stmt &S, const Trail &Path) override {
    if (const auto *Member = dyn_cast<MemberExpr>(&S))
      field(*Member, Path);
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&S); Reference && isToolkits(Reference->getDecl()))
      function(nameOf(Reference->getDecl()), Reference->getLocation(), Path);
    else if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(&S);
             Overloads && Overloads->getNumDecls() != 0 &&
             all_of(Overloads->decls(), [&](const NamedDecl *D) { return isToolkits(D); }))
      function(Overloads->getName().getAsString(), Overloads->getNameLoc(), Path);
  }

private:
  bool isToolkits(const NamedDecl *D) const {
    return D->getAsFunction() && Log.isLibrary(D->getMostRecentDecl()->getLocation()) &&
           D->getDeclContext()->getRedeclContext()->isTranslationUnit();
  }

  void function(StringRef Name, SourceLocation Loc, const Trail &Path) {
    if (const Renaming *Entry = lookUp(Irreplaceable, Name)) {
      Out.DeviceFindings.push_back(removed(Log.token(Loc) ? Log.token(Loc).Text.begin() : Log.visible(Loc),
                                           "'" + Name + "' does not exist on the GPUs that CUDA 13 supports; use '" +
                                               Entry->New + "' with the mask of the lanes that take part"));
      // A vote is still declared, and fails only in code that is generated.
      const auto *Around = Path.innermost<clang::FunctionDecl>();
      if (Around && !Name.starts_with("__shfl") &&
          (Around->isDependentContext() || (!Around->isUsed() && (Around->isInlined() || Around->isStatic()))))
        Out.DeviceFindings.back().Level = Finding::Warning;
      return;
    }
    const Renaming *Entry = lookUp(Intrinsics, Name);
    Entry = Entry ? Entry : lookUp(ThreadCalls, Name);
    if (!Entry)
      return;
    if (const Site Token = Log.token(Loc))
      return Out.Findings.push_back(renamed(Token.Text, *Entry));
    constexpr StringRef Prefix = "cuda";
    const CharSourceRange Invocation = Log.SM.getExpansionRange(Loc);
    for (const TokenLog::Word &Part : Log.Consumed) // As in `cuda##call`.
      if (Log.SM.isPointWithin(Log.SM.getExpansionLoc(Part.Loc), Invocation.getBegin(), Invocation.getEnd()) &&
          (Prefix + Part.Name->getName()).str() == Name && Log.token(Part.Loc))
        return Out.Findings.push_back(renamed(Log.token(Part.Loc).Text, *Entry, Prefix.size()));
    Out.Findings.push_back(removed(Log.visible(Loc), "'" + Name +
                                                         "' is gone from CUDA 13, and a macro that cannot be "
                                                         "edited names it here; use '" +
                                                         Entry->New + "'"));
  }

  void field(const MemberExpr &Member, const Trail &Path) {
    const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
    if (!Field || !is_contained(Fields, nameOf(Field)) || nameOf(Field->getParent()) != "cudaDeviceProp")
      return;
    const int Depth = Path.wrapper(Path.last());
    const auto *Binary = Path.get<BinaryOperator>(Depth - 1);
    const auto *Unary = Path.get<UnaryOperator>(Depth - 1);
    const Expr *Value = Path.get<Expr>(Depth);
    const auto *Parent = Path.get<Expr>(Depth - 1);
    const auto *Alias = Path.get<VarDecl>(Depth - 1);
    const bool IsWritten =
        (Alias && Alias->getType()->isReferenceType() && !Value->getType().isConstQualified() && Value->isLValue()) ||
        (Binary && Binary->isAssignmentOp() && Binary->getLHS() == Value) ||
        (Unary && (Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf)) ||
        (isa_and_nonnull<CallExpr>(Parent) && !Parent->isTypeDependent() && Value->isLValue() &&
         !Value->getType().isConstQualified());
    const Site Whole = Log.range(Member.getSourceRange());
    Span Base;
    if (Whole && !IsWritten && !Member.isImplicitAccess()) {
      const Outline &Text = Whole.Text.File->outline();
      const int Name = Text.at(Whole.Text.End - 1);
      if (Text.text(Name) == Field->getName() && is_contained({".", "->"}, Text.text(Name - 1)))
        Base = {&Text.File, Whole.Text.Begin, Text.Tokens[Name - 2].End};
    }
    const Site Name = Log.token(Member.getMemberLoc());
    Out.Findings.push_back(removedField(Name ? Name.Text.begin() : Log.visible(Member.getMemberLoc()), Field->getName(),
                                        Whole.Text, Base, Member.isArrow()));
  }

  TokenLog &Log;
  Facts &Out;
};

/// Whether Text declares a cudaDeviceProp, or a pointer or reference to one, called Name.
bool declaresProperties(const Outline &Text, StringRef Name) {
  return any_of(Text.mentions("cudaDeviceProp"), [&](int Type) {
    int Next = Text.next(Type);
    while (is_contained({"*", "&", "const"}, Text.text(Next)))
      Next = Text.next(Next);
    return Text.text(Next) == Name;
  });
}

bool changesOperand(StringRef Operator) {
  return Operator == "++" || Operator == "--" ||
         (Operator.ends_with("=") && !is_contained({"==", "!=", "<=", ">="}, Operator));
}

void unparsedFields(const Outline &Text, llvm::function_ref<bool(int)> WasSeen, std::vector<Finding> &Findings) {
  const bool IsC = llvm::sys::path::extension(Text.File.path()) == ".c";
  for (StringRef Field : Fields)
    for (int Name : Text.mentions(Field)) {
      if (WasSeen(Name) || !is_contained({".", "->"}, Text.text(Name - 1)) ||
          !declaresProperties(Text, Text.text(Name - 2)))
        continue;
      int First = Name - 2;
      while (is_contained({".", "->", "::"}, Text.text(First - 1)) && Text.isWord(First - 2))
        First -= 2;
      const bool IsSimple = !IsC && !is_contained({".", "->", "::", "&", "++", "--"}, Text.text(First - 1)) &&
                            !changesOperand(Text.text(Name + 1));
      Findings.push_back(removedField(Text.place(Name), Field, Text.span(First, Name),
                                      IsSimple ? Text.span(First, Name - 2) : Span(), Text.text(Name - 1) == "->"));
    }
}

} // namespace

bool isRemovedIntrinsic(StringRef Name) { return lookUp(Intrinsics, Name) || lookUp(Irreplaceable, Name); }

std::unique_ptr<Listener> removedApiCheck(TokenLog &Log, Facts &Out) {
  return std::make_unique<RemovedApiCheck>(Log, Out);
}

static bool mentions(const SourceFile &File, StringRef Word) {
  return File.bytes().contains(Word) && !File.outline().mentions(Word).empty();
}

bool namesRemovedApi(const SourceFile &File) {
  auto IsCalled = [&](const Renaming &Entry) { return mentions(File, Entry.Old); };
  return any_of(Fields, [&](StringRef Field) { return mentions(File, Field); }) || any_of(Intrinsics, IsCalled) ||
         any_of(Irreplaceable, IsCalled) || mentions(File, "ThreadSynchronize") || mentions(File, "ThreadExit");
}

std::vector<Finding> checkText(const std::vector<Unit> &Units, ArrayRef<const SourceFile *> Sources) {
  std::vector<Finding> Findings;
  std::map<const SourceFile *, std::vector<const std::vector<bool> *>, ByPath> Files;
  for (const SourceFile *File : Sources)
    Files[File];
  for (const Unit &Each : Units) {
    for (const SourceFile *File : Each.Files)
      if (Each.Is == Unit::Given && File->isEditable())
        Files[File];
    for (const Facts &Found : Each.Parses) {
      for (const auto &[File, Seen] : Found.Seen)
        if (File->isEditable())
          Files[File].push_back(&Seen);
      for (const Note &Missing : Found.MissingHeaders)
        if (Missing.At &&
            (StringRef(Missing.Message).starts_with("'cutil") || StringRef(Missing.Message).contains("/cutil")))
          Findings.push_back(removed(Missing.At,
                                     "the cutil headers left the SDK with CUDA 5; replace their macros with "
                                     "checks of your own, or with helper_cuda.h from the CUDA samples"));
    }
  }

  for (const auto &Entry : Files) {
    const SourceFile &File = *Entry.first;
    if (File.bytes().contains("cudaDeviceProp"))
      unparsedFields(
          File.outline(),
          [&](int Token) {
            return any_of(Entry.second,
                          [&](const std::vector<bool> *Seen) { return (*Seen)[File.outline().Tokens[Token].Begin]; });
          },
          Findings);
    if (File.bytes().contains("cudaThread"))
      for (const Renaming &Call : ThreadCalls)
        for (int Name : File.outline().mentions(Call.Old)) // A program may have brought the function back itself.
          if (isGlobalName(File.outline(), Name) &&
              !is_contained({"cudaError_t", "cudaError", "CUDARTAPI"}, File.outline().text(Name - 1)))
            Findings.push_back(renamed(File.outline().span(Name), Call));
    for (StringRef LookUp : {"cuModuleGetTexRef", "cuModuleGetSurfRef"})
      for (int Name : mentions(File, LookUp) ? File.outline().mentions(LookUp) : ArrayRef<int>())
        if (File.outline().text(Name + 1) == "(" && File.outline().functionAround(Name) != None)
          Findings.push_back(
              removed(File.outline().place(Name), "CUDA 12 compiles no reference for '" + LookUp +
                                                      "' to find; create an object with cuTexObjectCreate or "
                                                      "cuSurfObjectCreate and pass it to the kernel"));
  }
  return Findings;
}

} // namespace texmod
