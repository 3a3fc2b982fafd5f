// The part of texmod-removed-api that reads the AST.
#include "frontend/Recognize.h"
#include "frontend/Walk.h"
#include "migrations/removed/RemovedApi.h"
#include "migrations/removed/RemovedNames.h"

using namespace clang;

namespace texmod {
namespace {

using namespace removed;

/// Whether Target is an old form of a call that now takes a cudaMemLocation.
bool takesDeviceNumber(const NamedDecl &Target) {
  const auto *Function = dyn_cast<clang::FunctionDecl>(&Target);
  return Function && any_of(Function->parameters(),
                            [](const ParmVarDecl *P) { return P->getType()->isSpecificBuiltinType(BuiltinType::Int); });
}

/// Whether no overload could suit the call of the function at the end of Path better: it converts no argument.
bool isBestMatch(const Trail &Path) {
  const CallView Called = viewCall(Path.get<Stmt>(Path.wrapper(Path.last()) - 1));
  return !Called.Target || all_of(Called.Arguments, [](const Expr *Argument) {
    return Argument->IgnoreImpCasts()->getType()->getCanonicalTypeUnqualified() ==
           Argument->getType()->getCanonicalTypeUnqualified();
  });
}

class RemovedApiCheck : public Listener {
public:
  RemovedApiCheck(TokenLog &Log, Facts &Out) : Log(Log), Out(Out) {}

  void statement(const Stmt &S, const Trail &Path) override {
    if (const auto *Member = dyn_cast<MemberExpr>(&S))
      field(*Member, Path);
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&S))
      named({Reference->getDecl()}, nameOf(Reference->getDecl()), Reference->getLocation(), Path);
    else if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(&S);
             Overloads && Overloads->getNumDecls() != 0 && Overloads->getName().isIdentifier())
      named(SmallVector<const NamedDecl *>(Overloads->decls()), nameOf(*Overloads->decls_begin()),
            Overloads->getNameLoc(), Path);
  }

private:
  bool isToolkits(const NamedDecl *D) const {
    return D->getAsFunction() && Log.isLibrary(D->getMostRecentDecl()->getLocation()) &&
           D->getDeclContext()->getRedeclContext()->isTranslationUnit();
  }

  void ambiguous(SourceLocation Loc) {
    if (const Site Token = Log.token(Loc))
      Out.Ambiguous.insert(Token.Text.begin());
  }

  void named(ArrayRef<const NamedDecl *> Candidates, StringRef Name, SourceLocation Loc, const Trail &Path) {
    if (all_of(Candidates, [&](const NamedDecl *D) { return isToolkits(D); }))
      function(*Candidates.front(), Name, Loc, Path);
    else if (lookUp(Intrinsics, Name))
      ambiguous(Loc);
    const auto *Kernel = dyn_cast<clang::FunctionDecl>(Candidates.front());
    if (Kernel && Kernel->getPrimaryTemplate() && spaceOf(*Kernel) == FunctionDecl::Kernel && !Out.IsRdc &&
        !Kernel->isDefined() && !origin(*Kernel).isDefined()) {
      Out.Findings.push_back(finding(
          Log.visible(Loc),
          "CUDA 13 links no launch of '" + Name +
              "' from a unit that lacks this template's definition; compile with -static-global-template-stub=false"));
      Out.Findings.back().Level = Finding::Warning;
    }
  }

  void function(const NamedDecl &Target, StringRef Name, SourceLocation Loc, const Trail &Path) {
    // In host code such a name is the program's, even if the prelude's declaration suits the arguments better.
    const bool IsRuntimes = Name.starts_with("cuda");
    if (!IsRuntimes && spaceAt(Path) == FunctionDecl::Host)
      return;
    if (const Renaming *Entry = lookUp(Reshaped, Name); Entry && (!IsRuntimes || takesDeviceNumber(Target)))
      return Out.Findings.push_back(
          finding(Log.visible(Loc), "this '" + Name + "' is gone from CUDA 13; " + Entry->New));
    if (Name == "cudaDeviceSynchronize" && spaceAt(Path) >= FunctionDecl::Device)
      return Out.DeviceFindings.push_back(finding(
          Log.visible(Loc),
          "device code cannot wait for its launches in CUDA 13; launch what follows into cudaStreamTailLaunch"));
    const auto *Around = Path.innermost<clang::FunctionDecl>();
    if (const Renaming *Entry = lookUp(WarpFunctions, Name)) {
      Out.DeviceFindings.push_back(finding(Log.token(Loc) ? Log.token(Loc).Text.begin() : Log.visible(Loc),
                                           "'" + Name + "' does not exist on the GPUs that CUDA 13 supports; use '" +
                                               Entry->New + "' with the mask of the lanes that take part"));
      // A vote is still declared, and fails only in code that is generated.
      if (Around && !Name.starts_with("__shfl") &&
          (Around->isDependentContext() || (!Around->isUsed() && (Around->isInlined() || Around->isStatic()))))
        Out.DeviceFindings.back().Level = Finding::Warning;
      return;
    }
    const Renaming *Entry = lookUp(Intrinsics, Name);
    Entry = Entry ? Entry : lookUp(ThreadCalls, Name);
    if (!Entry)
      return;
    if (!IsRuntimes && !Out.Text.MissingHeaders.empty() && !isBestMatch(Path))
      ambiguous(Loc);
    if (const Site Token = Log.token(Loc))
      return Out.Findings.push_back(renamed(Token.Text, *Entry));
    constexpr StringRef Prefix = "cuda";
    const CharSourceRange Invocation = Log.SM.getExpansionRange(Loc);
    for (const TokenLog::Word &Part : Log.Consumed) // As in `cuda##call`.
      if (Log.SM.isPointWithin(Log.SM.getExpansionLoc(Part.Loc), Invocation.getBegin(), Invocation.getEnd()) &&
          (Prefix + Part.Name->getName()).str() == Name && Log.token(Part.Loc))
        return Out.Findings.push_back(renamed(Log.token(Part.Loc).Text, *Entry, Prefix.size()));
    Out.Findings.push_back(finding(Log.visible(Loc), "'" + Name +
                                                         "' is gone from CUDA 13, and a macro that cannot be "
                                                         "edited names it here; use '" +
                                                         Entry->New + "'"));
  }

  void field(const MemberExpr &Member, const Trail &Path) {
    const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
    if (!Field || !is_contained(Fields, nameOf(Field)))
      return;
    if (nameOf(Field->getParent()) != "cudaDeviceProp")
      return ambiguous(Member.getMemberLoc());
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
    // The shim asks the runtime, which device code cannot.
    if (Whole && !IsWritten && spaceAt(Path) == FunctionDecl::Host && !Member.isImplicitAccess()) {
      const Outline &Text = Whole.Text.File->outline();
      const int Name = Text.at(Whole.Text.End - 1);
      if (Text.text(Name) == Field->getName() && is_contained({".", "->"}, Text.text(Name - 1)))
        Base = {&Text.File, Whole.Text.Begin, Text.Tokens[Name - 2].End};
    }
    const Site Name = Log.token(Member.getMemberLoc());
    Out.Findings.push_back(removed::field(Name ? Name.Text.begin() : Log.visible(Member.getMemberLoc()),
                                          Field->getName(), Whole.Text, Base, Member.isArrow()));
  }

  TokenLog &Log;
  Facts &Out;
};

} // namespace

void removed::findUses(ASTContext &Context, TokenLog &Log, Facts &Out) {
  RemovedApiCheck Check(Log, Out);
  walk(Context, Log, Check);
}

} // namespace texmod
