// Finding source text for a value, so that a repair can name it.
#include "checks/flow/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace texmod::flow {

Span writtenText(const Expr *E, const TokenLog &Log) {
  if (!E)
    return {};
  // Log.range() gives the innermost text, which for the use of a constant's macro is that macro's body.
  const auto Firsts = Log.chain(E->getBeginLoc(), TokenLog::Start), Lasts = Log.chain(E->getEndLoc(), TokenLog::End);
  if (const Site Text = Log.range(E->getSourceRange()); !Text || !Text.Macro)
    return Text.Text;
  for (SourceLocation First : Firsts)
    for (SourceLocation Last : Lasts)
      if (const Site Text = Log.between(First, Last); Text && !Text.Macro)
        return Text.Text;
  return {};
}

/// Whether the plain name of D means D at the present point.
bool Machine::isVisible(const ValueDecl &D) {
  Cells.Work += Frames.back().Scope.size() / 64;
  for (const VarDecl *Local : llvm::reverse(Frames.back().Scope))
    if (Local->getDeclName() == D.getDeclName())
      return Local == &D;
  const DeclContext *Home = D.getDeclContext()->getRedeclContext();
  if (isa<FieldDecl>(D)) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Frames.back().Function);
    return Method && Method->isInstance() && Home->Equals(Method->getParent());
  }
  return !D.getParentFunctionOrMethod() && Home->Encloses(Frames.back().Function) &&
         (!Here || Log.SM.isBeforeInTranslationUnit(D.getCanonicalDecl()->getLocation(), Here->getBeginLoc()));
}

/// Whether S has no side effects and could be written at the present point.
bool Machine::isVisible(const Stmt &S, unsigned Depth) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return isVisible(*Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S); Member && isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts()))
    return isVisible(*Member->getMemberDecl());
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S); Size && Size->isArgumentType()) {
    // The name of a typedef or a template parameter may mean nothing outside its own function.
    const QualType Type = Size->getArgumentType();
    const SourceRange Function = Frames.back().Function->getSourceRange();
    return (!Type->getAs<TypedefType>() && !Type->getAs<SubstTemplateTypeParmType>()) ||
           Log.SM.isPointWithin(Size->getBeginLoc(), Function.getBegin(), Function.getEnd());
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  if (!isa<IntegerLiteral, ParenExpr, CastExpr, MemberExpr, ArraySubscriptExpr, UnaryExprOrTypeTraitExpr>(S) &&
      !(Binary && !Binary->isAssignmentOp()) && !(Unary && !Unary->isIncrementDecrementOp()))
    return false;
  return Depth < 16 && all_of(S.children(), [&](const Stmt *Child) { return Child && isVisible(*Child, Depth + 1); });
}

/// The field that Member is, or that it is a getter for.
static const FieldDecl *fieldBehind(const Decl &Member) {
  const auto *Getter = dyn_cast<CXXMethodDecl>(&Member);
  if (!Getter || !Getter->isConst() || !Getter->getIdentifier() || Getter->getNumParams() != 0)
    return dyn_cast<FieldDecl>(&Member);
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Getter->getBody());
  const auto *Return = Body && Body->size() == 1 ? dyn_cast<ReturnStmt>(Body->body_front()) : nullptr;
  const auto *Read =
      Return && Return->getRetValue() ? dyn_cast<MemberExpr>(Return->getRetValue()->IgnoreParenImpCasts()) : nullptr;
  return Read && isa<CXXThisExpr>(Read->getBase()) ? dyn_cast<FieldDecl>(Read->getMemberDecl()) : nullptr;
}

std::string Machine::findName(Value Wanted, CellId Id, QualType Type, const std::string &Name, unsigned Depth) {
  if (Type->isReferenceType())
    return findName(Wanted, Cells.pointee(Cells.read(Id).Is), Type.getNonReferenceType(), Name, Depth);
  if (Type->isIntegerType())
    return Cells.read(Id).Is == Wanted ? Name : "";
  const bool IsPointer = Type->isPointerType();
  const RecordDecl *Class = (IsPointer ? Type->getPointeeType() : Type)->getAsRecordDecl();
  if (!Class || Depth == 2 || isSpent())
    return "";
  const CellId Object = IsPointer ? Cells.pointee(Cells.read(Id).Is) : Id;
  for (const Decl *Member : Class->decls()) {
    const FieldDecl *Field = Member->getAccess() == AS_public ? fieldBehind(*Member) : nullptr;
    if (!Field || !Field->getIdentifier())
      continue;
    const std::string Path =
        Name + (IsPointer ? "->" : ".") + nameOf(cast<NamedDecl>(Member)).str() + (Field == Member ? "" : "()");
    if (std::string Found = findName(Wanted, Cells.field(Object, *Field), Field->getType(), Path, Depth + 1);
        !Found.empty())
      return Found;
  }
  return "";
}

std::string Machine::spell(Value Wanted, const Expr *Hint) {
  if (Hint && isVisible(*Hint) && valueOf(Hint) == Wanted)
    if (const Span Text = writtenText(Hint, Log))
      return Text.text().str();
  // A variable may hold the same number by chance.
  if (Math.constant(Wanted))
    return "";
  std::vector<std::pair<const ValueDecl *, CellId>> Candidates;
  for (const VarDecl *Local : Frames.back().Scope)
    Candidates.emplace_back(Local, Cells.variable(*Local));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Frames.back().Function); Method && Method->isInstance())
    for (const FieldDecl *Field : Method->getParent()->fields())
      Candidates.emplace_back(Field, Cells.field(Cells.pointee(Frames.back().This), *Field));
  for (CellId Global : Globals)
    Candidates.emplace_back(Cells[Global].Declared, Global);
  for (const auto &[Declared, Id] : Candidates)
    if (++Cells.Work; Declared->getIdentifier() && !isSpent())
      if (std::string Found = findName(Wanted, Id, Declared->getType(), Declared->getName().str(), 0);
          !Found.empty() && isVisible(*Declared))
        return Found;
  return "";
}

void Machine::spellFromSize(Region &Flat, Value Height) {
  if (!Flat.Width.Text || !isVisible(*Flat.Width.Text))
    return;
  std::string Row, Count;
  llvm::SmallVector<const Expr *> Pending = {Flat.Width.Text};
  while (!Pending.empty()) {
    const Expr *Factor = Pending.pop_back_val();
    const auto *Product = dyn_cast<BinaryOperator>(Factor->IgnoreImpCasts());
    if (Product && Product->getOpcode() == BO_Mul) {
      Pending.append({Product->getRHS(), Product->getLHS()});
      continue;
    }
    const Span Text = writtenText(Factor, Log);
    if (!Text || Product)
      return;
    if (Count.empty() && valueOf(Factor) == Height)
      Count = Text.text().str();
    else
      Row += (Row.empty() ? "" : " * ") + Text.text().str();
  }
  if (!Row.empty() && !Count.empty())
    std::tie(Flat.RowName, Flat.HeightName) = std::tie(Row, Count);
}

void Machine::namePitch(Value Pointer, const Expr *Written) {
  const llvm::SaveAndRestore At(Here, Written);
  if (const Allocation *Rows = Out.allocationOf(Pointer, Allocation::Pitched); Rows && Written)
    PitchNames[{Written, Rows->Pitch.Is.Id}] = spell(Rows->Pitch.Is, Rows->Pitch.Text);
}

} // namespace texmod::flow
