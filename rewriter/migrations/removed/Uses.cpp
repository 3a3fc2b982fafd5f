// The part of texmod-removed-api that reads the AST.
#include "frontend/Recognize.h"
#include "frontend/Walk.h"
#include "migrations/removed/Search.h"

#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace texmod::removed {
namespace {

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
  RemovedApiCheck(ASTContext &AST, TokenLog &Log, Facts &Out) : AST(AST), Log(Log), Out(Out) {}

  void statement(const Stmt &S, const Trail &Path) override {
    if (Path.isInTemplateArgument())
      return;
    if (const CallView Called = viewCall(&S); takesSymbol(Called.Name))
      symbol(Called, Path);
    else if (const auto *Member = dyn_cast<MemberExpr>(&S))
      field(*Member, Path);
    else if (const auto *Offset = dyn_cast<OffsetOfExpr>(&S))
      offsetOfField(*Offset);
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&S))
      named({Reference->getDecl()}, nameOf(Reference->getDecl()), Reference->getLocation(), Path);
    else if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(&S);
             Overloads && Overloads->getNumDecls() != 0 && Overloads->getName().isIdentifier())
      named(SmallVector<const NamedDecl *>(Overloads->decls()), nameOf(*Overloads->decls_begin()),
            Overloads->getNameLoc(), Path);
  }

  /// `using ::saturate;`
  void declaration(const Decl &D, const Trail &) override {
    const auto *Using = dyn_cast<UsingDecl>(&D);
    const Row *Entry = Using ? lookUp(nameOf(Using)) : nullptr;
    if (!Entry || !Entry->isDeviceFunction() ||
        !all_of(Using->shadows(), [&](const UsingShadowDecl *Each) { return isToolkits(Each->getTargetDecl()); }))
      return;
    const Site Name = Entry->Is == Row::Intrinsic ? Log.token(D.getLocation()) : Site();
    Out.Findings.push_back(Name ? renamed(Name.Text, *Entry)
                                : gone(Log.visible(D.getLocation()), Entry->Old, *Entry, "drop this declaration"));
  }

private:
  void offsetOfField(const OffsetOfExpr &Offset) {
    const OffsetOfNode &Last = Offset.getComponent(Offset.getNumComponents() - 1);
    const FieldDecl *Field = Last.getKind() == OffsetOfNode::Field ? Last.getField() : nullptr;
    if (const Row *Entry = lookUp(nameOf(Field));
        Entry && Entry->Is == Row::DeviceField && nameOf(Field->getParent()) == "cudaDeviceProp")
      Out.Findings.push_back(removed::field(Log.visible(Last.getEndLoc()), *Entry, {}, {}, /*IsArrow=*/false));
  }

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
      function(Name, Loc, Path);
    else if (const Row *Entry = lookUp(Name); Entry && Entry->isDeviceFunction() && Entry->Is != Row::Warp)
      ambiguous(Loc);
  }

  /// `cudaMemcpyToSymbol("scale", ...)` has failed since CUDA 5.
  void symbol(const CallView &Called, const Trail &Path) {
    const bool IsSecond = Called.Name.contains("FromSymbol") || Called.Name.contains("Get");
    const auto *Name = Called.Arguments.size() > IsSecond
                           ? dyn_cast<clang::StringLiteral>(Called.Arguments[IsSecond]->IgnoreParenCasts())
                           : nullptr;
    if (!Name || !Name->isOrdinary())
      return;
    const Site Text = Log.range(Name->getSourceRange());
    const auto Found = AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name->getString()));
    const NamedDecl *Meant = Found.isSingleResult() ? Found.front() : nullptr;
    // Without its quotes, the name must not be taken for that of a local variable or a member.
    const auto *Around = Path.innermost<clang::FunctionDecl>();
    const bool IsHidden =
        Around && (!scopeOf(*Around).empty() || any_of(Around->decls(), [&](const Decl *Local) {
          return nameOf(dyn_cast<NamedDecl>(Local)) == Name->getString();
        }) || any_of(Around->parameters(), [&](const ParmVarDecl *Each) { return nameOf(Each) == Name->getString(); }));
    if (Meant && isa<VarDecl, clang::FunctionDecl>(Meant) && Meant->hasAttrs() && Text &&
        Text.Text.text() == ("\"" + Name->getString() + "\"").str() &&
        Log.SM.isBeforeInTranslationUnit(Meant->getCanonicalDecl()->getLocation(), Name->getBeginLoc()))
      Out.Findings.push_back(toReview({Reason::SymbolByString, Text.Text.begin(), {Name->getString()}},
                                      check::RemovedApi,
                                      {{Text.Text, (IsHidden ? "::" : "") + Name->getString().str()}}));
    else
      Out.Findings.push_back(
          finding(Log.visible(Name->getBeginLoc()), "'" + Called.Name +
                                                        "' has found no symbol by a string since CUDA 5; pass the "
                                                        "variable itself, from the unit that defines it"));
  }

  /// `mulhi(a, b)` and `float2int(x, cudaRoundNearest)`, whose arguments choose their successor.
  void reshaped(const Row &Entry, SourceLocation Loc, const Trail &Path) {
    const CallView Called = viewCall(Path.get<Stmt>(Path.wrapper(Path.last()) - 1));
    if (Called && Called.Whole->isTypeDependent() && Path.Instantiations == 0)
      return;
    const Site Name = Log.token(Loc);
    std::vector<Edit> Fix;
    if (Name && Called.Target && Entry.Is == Row::Product) {
      const bool IsUnsigned =
          any_of(Called.Arguments, [](const Expr *Each) { return Each->getType()->isUnsignedIntegerType(); });
      Fix = {{Name.Text, (IsUnsigned ? "__u" : "__") + Entry.Old.str()}};
    } else if (Name && Called.Target && isa<CXXDefaultArgExpr>(Called.Arguments[1])) {
      Fix = {{Name.Text, Entry.New.str()}};
    } else if (const Site Mode = Name && Called.Target ? Log.range(Called.Arguments[1]->getSourceRange()) : Site()) {
      const Word Comma = Word::at(Mode.Text.begin()).previous();
      const StringRef Suffix = llvm::StringSwitch<StringRef>(Mode.Text.text())
                                   .Case("cudaRoundNearest", "rn")
                                   .Case("cudaRoundZero", "rz")
                                   .Case("cudaRoundPosInf", "ru")
                                   .Case("cudaRoundMinInf", "rd")
                                   .Default("");
      if (!Suffix.empty() && Comma.spelling() == "," && Mode.Expansion == Name.Expansion)
        Fix = {{Name.Text, (Entry.New.drop_back(2) + Suffix).str()},
               {{Mode.Text.File, Comma.token().Begin, Mode.Text.End}, ""}};
    }
    const Place At = Name ? Name.Text.begin() : Log.visible(Loc);
    // A template or a macro may want different successors from one text.
    if (!Fix.empty() && Successors.emplace(At, Fix.front().Text).first->second != Fix.front().Text)
      Fix.clear();
    Out.Findings.push_back(gone(At, Entry.Old, Entry, Entry.Advice, std::move(Fix)));
  }

  void function(StringRef Name, SourceLocation Loc, const Trail &Path) {
    // In host code such a name is the program's, even if the prelude's declaration suits the arguments better.
    const bool IsRuntimes = Name.starts_with("cuda");
    if (!IsRuntimes && spaceAt(Path) == FunctionDecl::Host)
      return;
    if (Name == "cudaDeviceSynchronize" && spaceAt(Path) >= FunctionDecl::Device)
      return Out.DeviceFindings.push_back(finding(
          Log.visible(Loc),
          "device code cannot wait for its launches in CUDA 13; launch what follows into cudaStreamTailLaunch"));
    const Row *Entry = lookUp(Name);
    if (Entry && (Entry->Is == Row::Product || Entry->Is == Row::Conversion))
      return reshaped(*Entry, Loc, Path);
    if (!Entry || Entry->New.empty() || (Entry->Is != Row::Intrinsic && Entry->Is != Row::Name))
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
    Out.Findings.push_back(gone(Log.visible(Loc), Name, *Entry,
                                "a macro that cannot be edited names it here, so write '" + Entry->New + "' yourself"));
  }

  void field(const MemberExpr &Member, const Trail &Path) {
    const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
    const Row *Entry = lookUp(nameOf(Field));
    if (!Entry || Entry->Is != Row::DeviceField)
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
    // `const int &rate = std::max(prop.clockRate, least);` would refer to a result that is gone.
    const auto *Declared = Path.innermost<VarDecl>();
    const bool IsKept = Declared && Declared->getType()->isReferenceType() && isa_and_nonnull<CallExpr>(Parent) &&
                        Value->isLValue() && Parent->isLValue();
    const Site Whole = Log.range(Member.getSourceRange());
    Span Base;
    // The shim asks the runtime, which device code cannot.
    if (Whole && !IsWritten && !IsKept && spaceAt(Path) == FunctionDecl::Host && !Member.isImplicitAccess()) {
      const Outline &Text = Whole.Text.File->outline();
      const int Name = Text.at(Whole.Text.End - 1);
      if (Text.text(Name) == Field->getName() && is_contained({".", "->"}, Text.text(Name - 1)))
        Base = {&Text.File, Whole.Text.Begin, Text.Tokens[Name - 2].End};
    }
    const Site Name = Log.token(Member.getMemberLoc());
    Out.Findings.push_back(removed::field(Name ? Name.Text.begin() : Log.visible(Member.getMemberLoc()), *Entry,
                                          Whole.Text, Base, Member.isArrow()));
  }

  ASTContext &AST;
  TokenLog &Log;
  Facts &Out;
  std::map<Place, std::string> Successors;
};

} // namespace

bool takesSymbol(StringRef Name) {
  return Name.starts_with("cudaMemcpyToSymbol") || Name.starts_with("cudaMemcpyFromSymbol") ||
         is_contained({"cudaGetSymbolAddress", "cudaGetSymbolSize", "cudaFuncSetCacheConfig", "cudaFuncGetAttributes"},
                      Name);
}

bool mayNameSymbol(const SourceFile &File) {
  if (!File.bytes().contains("Symbol") && !File.bytes().contains("cudaFunc"))
    return false;
  const Outline &Text = File.outline();
  return any_of(llvm::seq(Text.size()), [&](int Index) {
    return Text.Tokens[Index].Class == RawToken::String && takesSymbol(Word{&Text, Index}.callee());
  });
}

void findUses(ASTContext &Context, TokenLog &Log, Facts &Out) {
  RemovedApiCheck Check(Context, Log, Out);
  walk(Context, Log, Check);
}

} // namespace texmod::removed
