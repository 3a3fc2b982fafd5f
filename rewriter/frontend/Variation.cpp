#include "frontend/Variation.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace texmod {

bool mayNameOther(SourceLocation Loc, const Site &Paren, const TokenLog &Log) {
  const Site Name = Log.token(Loc);
  const bool StandsWithParen = Name && Name.Expansion == Paren.Expansion && Name.Text.File == Paren.Text.File;
  if (StandsWithParen || (Name && !Name.Macro))
    return !StandsWithParen && Log.Configurable.contains(Log.SM.getExpansionLoc(Loc));
  // A macro makes the name, and its arguments may have a say: `KERNEL(VARIANT)<<<1, 1>>>()`.
  const CharSourceRange Invocation = Log.SM.getExpansionRange(Loc);
  return any_of(Log.Configurable, [&](SourceLocation Other) {
    return Log.SM.getFileID(Other) == Log.SM.getFileID(Invocation.getBegin()) && Invocation.getBegin() <= Other &&
           Other <= Invocation.getEnd();
  });
}

bool hasOpenName(const NamedDecl &D, const TokenLog &Log) {
  auto IsOpen = [&](SourceLocation Loc) { return Loc.isMacroID() && Log.isConfigurable(Log.SM.getSpellingLoc(Loc)); };
  const SourceLocation Loc = D.getLocation();
  auto IsOpenPart = [&](const TokenLog::Word &Part) {
    return nameOf(&D).contains(Part.Name->getName()) && IsOpen(Part.Loc);
  };
  const auto *Around = dyn_cast<NamespaceDecl>(D.getDeclContext());
  return IsOpen(Loc) || (Loc.isMacroID() && !Log.token(Loc) && any_of(Log.Consumed, IsOpenPart)) ||
         (Around && hasOpenName(*Around, Log));
}

static bool isOpenType(QualType Type, const TokenLog &Log) {
  for (; !Type.isNull();
       Type = Type->isArrayType() ? Type->getAsArrayTypeUnsafe()->getElementType() : Type->getPointeeType())
    if (const auto *Alias = Type->getAs<TypedefType>(); (Alias && !Log.isLibrary(Alias->getDecl()->getLocation())) ||
                                                        Type->getAs<TemplateSpecializationType>() ||
                                                        Type->getAs<DecltypeType>() || Type->getContainedAutoType())
      return true;
  return false;
}

/// Whether D may have another type wherever the code at Use is compiled.
static bool isOpenDeclaration(const DeclaratorDecl &D, Place Use, const TokenLog &Log) {
  if (Log.isLibrary(D.getLocation()))
    return false;
  std::vector<Place> Way = Log.includeStack(D.getLocation());
  Way.push_back(Log.visible(D.getLocation()));
  return D.getTypeSpecStartLoc().isMacroID() || any_of(Way, [&](Place At) {
           return At && any_of(At.File->outline().armsAround(At.File->outline().at(At.Offset)), [&](const Branch *Arm) {
                    return !Arm->IsGuard && !Span{At.File, Arm->Begin, Arm->End}.contains(Use);
                  });
         });
}

static bool isOpenValue(const Expr *Whole, Place Use, const TokenLog &Log) {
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
    if (isOpenType(Part->getType(), Log) || (Declared && isOpenDeclaration(*Declared, Use, Log)) ||
        (Cast && Cast->getTypeInfoAsWritten()->getTypeLoc().getBeginLoc().isMacroID()) ||
        (Part->getBeginLoc().isMacroID() && Log.Configurable.contains(Log.SM.getExpansionLoc(Part->getBeginLoc()))))
      return true;
    Pending.append(Part->child_begin(), Part->child_end());
  }
  return false;
}

/// Whether the qualifier of Name is other than the plain names of the namespaces and classes around it.
static bool isOpenQualifier(const DeclRefExpr &Name, const TokenLog &Log) {
  const Site Written = Log.range(Name.getQualifierLoc().getSourceRange());
  if (!Written)
    return true;
  std::string Text = Written.Text.text().str();
  llvm::erase_if(Text, llvm::isSpace);
  return !StringRef("::" + scopeOf(*Name.getDecl())).ends_with(StringRef(Text).starts_with("::") ? Text : "::" + Text);
}

Openness opennessOf(const CallView &Call, const Trail &Path, const TokenLog &Log) {
  const auto *Named = dyn_cast<DeclRefExpr>(Call.Callee);
  const auto *Member = dyn_cast<MemberExpr>(Call.Callee);
  const bool InTemplate = Path.Instantiations != 0 || !Call.Target;
  const Place Use = Log.visible(Call.NameLoc);
  Openness Varies;
  Varies.Count = any_of(Call.Arguments, [&](const Expr *Argument) {
    const SourceLocation Start = Argument->getBeginLoc();
    const SourceLocation Invocation = Log.SM.getExpansionLoc(Start);
    return Start.isMacroID() && Log.Configurable.contains(Invocation) &&
           (Log.SM.isMacroBodyExpansion(Start) || Invocation != Log.SM.getExpansionLoc(Call.NameLoc));
  });
  Varies.Types = InTemplate || Varies.Count || (Named && Named->hasExplicitTemplateArgs()) ||
                 any_of(Call.Arguments, [&](const Expr *Argument) { return isOpenValue(Argument, Use, Log); });
  if (Named)
    Varies.Scope = Named->hasQualifier() && isOpenQualifier(*Named, Log);
  else if (Member)
    Varies.Scope = InTemplate || isOpenValue(Member->getBase(), Use, Log);
  return Varies;
}

} // namespace texmod
