#include "frontend/Variation.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace texmod {

static int armOf(Place At) { return At.File->outline().branchAt(At.Offset); }

bool inSameArm(const Site &A, const Site &B) {
  return A.Text.File == B.Text.File && armOf(A.Text.begin()) == armOf(B.Text.begin());
}

bool isSteadyList(const Site &Paren, SourceLocation Loc, bool HasItems, const TokenLog &Log) {
  const Outline &Text = Paren.Text.File->outline();
  const int Open = Text.at(Paren.Text.Begin), Close = Text.closer(Open);
  if (Close == None)
    return HasItems;
  if (!HasItems)
    return Close == Open + 1 || (Close == Open + 2 && Text.text(Open + 1) == "void");
  if (Close == Open + 2 && Loc.isFileID())
    return !Log.Configurable.contains(Loc.getLocWithOffset(int(Text.Tokens[Open + 1].Begin - Paren.Text.Begin)));
  // Something outside every #if in the list, or in an #else there.
  return any_of(llvm::seq(Open + 1, Close), [&](int Index) {
    const int Arm = Text.Tokens[Index].Branch, Own = Text.Tokens[Open].Branch;
    return !Text.Tokens[Index].InDirective &&
           (Arm == Own || (Arm != None && Text.Branches[Arm].IsElse && Text.Branches[Arm].Parent == Own));
  });
}

bool mayNameOther(SourceLocation Loc, const Site &Paren, const TokenLog &Log) {
  const Site Name = Log.token(Loc);
  if (Name && Name.Expansion == Paren.Expansion && Name.Text.File == Paren.Text.File)
    return !inSameArm(Name, Paren);
  return Log.Configurable.contains(Log.SM.getExpansionLoc(Loc));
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

Openness opennessOf(const CallView &Call, const Site &Paren, const Trail &Path, const TokenLog &Log) {
  const auto *Named = dyn_cast<DeclRefExpr>(Call.Callee);
  const auto *Member = dyn_cast<MemberExpr>(Call.Callee);
  const bool InTemplate = Path.Instantiations != 0 || !Call.Target;
  const Place Use = Log.visible(Call.NameLoc);
  const Outline &Text = Paren.Text.File->outline();
  const int Open = Text.at(Paren.Text.Begin);
  Openness Varies;
  Varies.Count = any_of(llvm::seq(Open, std::max(Open, Text.closer(Open))),
                        [&](int Index) { return Text.Tokens[Index].InDirective; }) ||
                 any_of(Call.Arguments, [&](const Expr *Argument) {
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
