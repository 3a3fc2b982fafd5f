#include "facts/Variation.h"

#include "llvm/ADT/Sequence.h"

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
  const Place At = Log.visible(D.getLocation());
  if (!At)
    return false;
  const Outline &Text = At.File->outline();
  return D.getTypeSpecStartLoc().isMacroID() || any_of(Text.armsAround(Text.at(At.Offset)), [&](const Branch *Arm) {
           return !Arm->IsGuard && !Span{At.File, Arm->Begin, Arm->End}.contains(Use);
         });
}

bool isOpenCall(const CallView &Call, const Trail &Path, const TokenLog &Log) {
  const auto *Named = dyn_cast<DeclRefExpr>(Call.Callee);
  if (Path.Instantiations != 0 || !Named || !Call.Target || isa<CXXMethodDecl>(Call.Target) ||
      Named->hasExplicitTemplateArgs())
    return true;
  const Place Use = Log.visible(Call.NameLoc);
  llvm::SmallVector<const Stmt *, 16> Pending;
  for (const Expr *Argument : Call.Arguments)
    Pending.push_back(Argument->IgnoreImpCasts());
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

} // namespace texmod
