#include "frontend/Variation.h"

#include "frontend/FixedTypes.h"
#include "source/Word.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace texmod {

/// Whether the outermost invocation around Loc expands a macro that -D may define, in its body or in an argument.
static bool holdsConfigurable(SourceLocation Loc, const TokenLog &Log) {
  const CharSourceRange Invocation = Log.SM.getExpansionRange(Loc);
  return any_of(Log.Configurable,
                [&](SourceLocation Other) { return Invocation.getBegin() <= Other && Other <= Invocation.getEnd(); });
}

/// Whether the token at Loc may come from such a macro.
static bool isFromConfigurable(SourceLocation Loc, const TokenLog &Log) {
  return Loc.isMacroID() &&
         (Log.Configurable.contains(Log.SM.getExpansionLoc(Loc)) || Log.Configurable.contains(Log.SM.getFileLoc(Loc)));
}

bool mayNameOther(SourceLocation Loc, const Site &Paren, const TokenLog &Log) {
  const Site Name = Log.token(Loc);
  const bool StandsWithParen = Name && Name.Expansion == Paren.Expansion && Name.Text.File == Paren.Text.File;
  if (StandsWithParen || (Name && !Name.Macro))
    return !StandsWithParen && Log.Configurable.contains(Log.SM.getExpansionLoc(Loc));
  // A macro makes the name, and its arguments may have a say: `KERNEL(VARIANT)<<<1, 1>>>()`.
  return holdsConfigurable(Loc, Log);
}

bool hasOpenName(const NamedDecl &D, const TokenLog &Log) {
  const SourceLocation Loc = D.getLocation();
  // A flag may have a say in any name that is pasted where its macro is expanded: `REPEAT(COUNT, DECLARE_BAND)`.
  const bool IsOpen = Loc.isMacroID() &&
                      (Log.token(Loc) ? Log.isConfigurable(Log.SM.getSpellingLoc(Loc)) : holdsConfigurable(Loc, Log));
  const auto *Around = dyn_cast<NamespaceDecl>(D.getDeclContext());
  return IsOpen || (Around && hasOpenName(*Around, Log));
}

std::set<NamePiece> piecesOf(StringRef Name, SourceLocation Loc, const TokenLog &Log) {
  if (Log.token(Loc))
    return {};
  const CharSourceRange Invocation = Log.SM.getExpansionRange(Loc);
  std::set<NamePiece> Found;
  for (const auto &Entry :
       llvm::make_range(Log.Pieces.lower_bound(Invocation.getBegin()), Log.Pieces.upper_bound(Invocation.getEnd())))
    for (const NamePiece &Each : Entry.second)
      if (Name.contains(Each.Value))
        Found.insert(Each);
  return Found;
}

bool followsOpenMacro(Place At, const TokenLog &Log) {
  const Word Before = Word::at(At).previous();
  return Before.Text->isWord(Before.Index) &&
         any_of(Log.Configurable, [&](SourceLocation Macro) { return Log.spelled(Macro) == Before.place(); });
}

/// Whether Type is named through a typedef or a template, or is deduced.
static bool isIndirect(QualType Type, const TokenLog &Log) {
  for (; !Type.isNull();
       Type = Type->isArrayType() ? Type->getAsArrayTypeUnsafe()->getElementType() : Type->getPointeeType()) {
    // A library's `size_t` is what it is, but not its `std::conditional<(BLOCK > 8), Coarse, Fine>::type`.
    const auto *Alias = Type->getAs<TypedefType>();
    if (Alias && (!Log.isLibrary(Alias->getDecl()->getLocation()) || Alias->getDecl()->getDeclContext()->isRecord()))
      return true;
    if (Type->getAs<TemplateSpecializationType>() || Type->getAs<DecltypeType>() || Type->getContainedAutoType())
      return true;
  }
  return false;
}

/// Whether D may have another type wherever the code at Use is compiled.
static bool isOpenDeclaration(const DeclaratorDecl &D, const FixedTypes &Fixed) {
  return !Fixed.Log.isLibrary(D.getLocation()) &&
         (D.getTypeSpecStartLoc().isMacroID() || Fixed.isConditional(D.getLocation()));
}

/// Whether a typedef or a template could give Part, which names Declared if it is not null, another type.
static bool hasOpenType(const Expr &Part, const DeclaratorDecl *Declared, const FixedTypes &Fixed) {
  const auto *Function = dyn_cast_or_null<clang::FunctionDecl>(Declared);
  const QualType Type = Function ? Function->getReturnType() : Part.getType();
  if (!isIndirect(Type, Fixed.Log))
    return false;
  return !Fixed.isFixed(Type) || !Fixed.isPlain(Part.getSourceRange()) ||
         (Declared && !Fixed.isPlain(Declared->getTypeSourceInfo()));
}

static bool isOpenValue(const Expr *Whole, const FixedTypes &Fixed) {
  const TokenLog &Log = Fixed.Log;
  llvm::SmallVector<const Stmt *, 16> Pending = {Whole->IgnoreImpCasts()};
  while (!Pending.empty()) {
    const auto *Part = dyn_cast_or_null<Expr>(Pending.pop_back_val());
    if (!Part)
      continue;
    const ValueDecl *Value = nullptr;
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Part))
      Value = Reference->getDecl();
    else if (const auto *Member = dyn_cast<MemberExpr>(Part))
      Value = Member->getMemberDecl();
    const auto *Declared = dyn_cast_or_null<DeclaratorDecl>(Value);
    const auto *Cast = dyn_cast<ExplicitCastExpr>(Part);
    if (hasOpenType(*Part, Declared, Fixed) || (Declared && isOpenDeclaration(*Declared, Fixed)) ||
        (Cast && Cast->getTypeInfoAsWritten()->getTypeLoc().getBeginLoc().isMacroID()) ||
        isFromConfigurable(Part->getBeginLoc(), Log))
      return true;
    Pending.append(Part->child_begin(), Part->child_end());
  }
  return false;
}

/// Whether a template argument of Name may vary. Those of `blur<3, true, float>` do not.
static bool hasOpenArgument(const DeclRefExpr &Name, const FixedTypes &Fixed) {
  return any_of(Name.template_arguments(), [&](const TemplateArgumentLoc &Each) {
    const TemplateArgument &Value = Each.getArgument();
    const bool IsFixed = Value.getKind() == TemplateArgument::Type
                             ? Fixed.isFixed(Value.getAsType())
                             : Value.getKind() == TemplateArgument::Expression &&
                                   isa<IntegerLiteral, CXXBoolLiteralExpr>(Value.getAsExpr());
    return !IsFixed || !Fixed.isPlain(Each.getSourceRange());
  });
}

/// Whether some #if of the unit decides on a `using`.
static bool hasConditionalUsing(const TokenLog &Log) {
  return any_of(llvm::make_first_range(Log.files()), [](const SourceFile *File) {
    return any_of(File->mentions("using"), [&](int Index) {
      return any_of(File->outline().armsAround(Index), [](const Branch *Arm) { return !Arm->IsGuard; });
    });
  });
}

bool mayFindOther(const DeclRefExpr &Name, const Trail &Path, const TokenLog &Log) {
  const Site Qualifier = Name.hasQualifier() ? Log.range(Name.getQualifierLoc().getSourceRange()) : Site();
  if (Name.hasQualifier() && !Qualifier)
    return true;
  std::string Written = Qualifier ? Qualifier.Text.text().str() : "";
  llvm::erase_if(Written, llvm::isSpace);
  const std::string Home = "::" + scopeOf(*Name.getDecl());
  if (StringRef(Written).starts_with("::"))
    return Home != Written;
  if (!StringRef(Home).ends_with("::" + Written))
    return true;
  // What is not written must be a scope around the name. Otherwise a `using`, a base or an argument has led there.
  const Decl *Around = Path.innermost<NamedDecl>();
  return !StringRef("::" + (Around ? scopeOf(*Around) : "")).starts_with(StringRef(Home).drop_back(Written.size())) &&
         (!Log.Configurable.empty() || hasConditionalUsing(Log));
}

/// Whether the object of Member has it from a base class.
static bool isInherited(const MemberExpr &Member) {
  const clang::Type *Object = Member.getBase()->IgnoreParenImpCasts()->getType()->getPointeeOrArrayElementType();
  return !declaresSameEntity(Object->getAsCXXRecordDecl(), cast<Decl>(Member.getMemberDecl()->getDeclContext()));
}

bool mayChangeArguments(const CallExpr &Config, const TokenLog &Log) {
  const SourceLocation Open = Log.SM.getExpansionLoc(Config.getCallee()->getBeginLoc());
  const SourceLocation Close = Log.SM.getExpansionLoc(Config.getRParenLoc());
  return any_of(Log.Configurable, [&](SourceLocation Macro) {
    auto HoldsIt = [&](const Expr *Argument) {
      const CharSourceRange Text = Log.SM.getExpansionRange(Argument->getSourceRange());
      return !isa<CXXDefaultArgExpr>(Argument) && Text.getBegin() <= Macro && Macro <= Text.getEnd();
    };
    return Open < Macro && Macro < Close && count_if(Config.arguments(), HoldsIt) != 1;
  });
}

Openness opennessOf(const CallView &Call, const Trail &Path, const TokenLog &Log, const ASTContext &AST,
                    const Preprocessing &Read) {
  const auto *Named = dyn_cast<DeclRefExpr>(Call.Callee);
  const auto *Member = dyn_cast<MemberExpr>(Call.Callee);
  const bool InTemplate = Path.Instantiations != 0 || !Call.Target;
  const FixedTypes Fixed{Log, AST, Read, Log.visible(Call.NameLoc)};
  Openness Varies;
  Varies.Count = any_of(Call.Arguments, [&](const Expr *Argument) {
    const SourceLocation Start = Argument->getBeginLoc();
    const SourceLocation Invocation = Log.SM.getExpansionLoc(Start);
    return Start.isMacroID() && Log.Configurable.contains(Invocation) &&
           (Log.SM.isMacroBodyExpansion(Start) || Invocation != Log.SM.getExpansionLoc(Call.NameLoc));
  });
  Varies.Types = InTemplate || Varies.Count || (Named && hasOpenArgument(*Named, Fixed)) ||
                 any_of(Call.Arguments, [&](const Expr *Argument) { return isOpenValue(Argument, Fixed); });
  if (Named)
    Varies.Scope = mayFindOther(*Named, Path, Log);
  else if (Member)
    Varies.Scope = InTemplate || Read.HasOpenNames || isOpenValue(Member->getBase(), Fixed) ||
                   (!Log.Configurable.empty() && isInherited(*Member));
  return Varies;
}

} // namespace texmod
