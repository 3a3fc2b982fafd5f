// Facts about arrays of textures, and pointers to them, that device code indexes. They become TextureArrays.
#include "frontend/Collector.h"
#include "source/LegacyNames.h"

using namespace clang;

namespace texmod {

void Collector::arrayDeclaration(const VarDecl &Variable, TextureDecl &Record) {
  const Site Whole = Log.range(Variable.getSourceRange());
  const TypeLoc Outer = Variable.getTypeSourceInfo()->getTypeLoc();
  const Site Element = Log.range(Outer.getNextTypeLoc().getSourceRange());
  const Site Name = Log.token(Variable.getLocation());
  Record.IsArray = true;
  if (!Whole || Whole.Macro || !Element || !Name || !Element.Text.text().starts_with("texture") ||
      Record.Storage == TextureDecl::Extern)
    return;
  const Outline &Text = Name.Text.File->outline();
  const int Word = Text.at(Name.Text.Begin), Last = Text.at(Whole.Text.End - 1);
  const auto *Init = Variable.getInit() ? Variable.getInit()->IgnoreImplicit() : nullptr;
  const bool IsPointer = Variable.getType()->isPointerType();
  const bool StartsEmpty =
      !Init || (IsPointer ? Init->isNullPointerConstant(AST, Expr::NPC_NeverValueDependent) != Expr::NPCK_NotNull
                          : isa<CXXConstructExpr>(Init));
  if (Text.text(Last + 1) != ";" || Word - Text.at(Element.Text.End) != int(IsPointer) || !StartsEmpty)
    return;

  Record.Statement = Log.token(Variable.getOuterLocStart());
  Record.Type = Element.Text;
  Record.Declarator = {Name};
  Record.HasArguments = false;
  Record.Tail = {&Text.File, Name.Text.End, Whole.Text.End};
}

/// The number of elements that Allocation makes room for.
static const Expr *elementCount(const Expr &Allocation) {
  const Expr *Value = Allocation.IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXNewExpr>(Value))
    return New->getArraySize().value_or(nullptr);
  const CallView Called = viewCall(Value);
  SmallVector<const Expr *, 2> Factors;
  if (Called.Name == "calloc")
    Factors.assign(Called.Arguments.begin(), Called.Arguments.end());
  else if (Called.Name == "malloc" && Called.Arguments.size() == 1)
    if (const auto *Product = dyn_cast<BinaryOperator>(Called.Arguments[0]->IgnoreParenImpCasts());
        Product && Product->getOpcode() == BO_Mul)
      Factors = {Product->getLHS(), Product->getRHS()};
  for (size_t Index = 0; Factors.size() == 2 && Index < 2; ++Index)
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Factors[Index]->IgnoreParenImpCasts());
        Size && legacyType(Size->getTypeOfArgument()))
      return Factors[1 - Index];
  return nullptr;
}

void Collector::arrayMention(const Expr &Mention, TextureDeclId Texture, SourceLocation Loc, const Trail &Path) {
  int Depth = Path.wrapper(Path.last());
  const bool IsIndexed = Path.get<ArraySubscriptExpr>(Depth - 1) != nullptr;
  if (IsIndexed && spaceAt(Path) != FunctionDecl::Host)
    return deviceUse(Mention, Texture, Loc, Path);
  Out.HostUses.push_back({HostUse::Api, Texture, {}, Log.visible(Loc)});
  if (IsIndexed)
    return;

  while (Path.get<ExplicitCastExpr>(Depth - 1))
    Depth = Path.wrapper(Depth - 1);
  const Expr *Parent = Path.get<Expr>(Depth - 1);
  const Site Name = Log.range(Mention.getSourceRange()), Whole = Parent ? Log.range(Parent->getSourceRange()) : Site();
  const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Parent);
  if (Name && Whole && !Whole.Macro && spaceAt(Path) == FunctionDecl::Host && !Path.get<Expr>(Depth - 2)) {
    const bool Assigns = Assignment && Assignment->getOpcode() == BO_Assign && Assignment->getLHS() == &Mention;
    if (isa<CXXDeleteExpr>(Parent) || viewCall(Parent).Name == "free" ||
        (Assigns && Assignment->getRHS()->isNullPointerConstant(AST, Expr::NPC_NeverValueDependent)))
      return Out.Resizes.push_back({Whole.Text, Name.Text, {}});
    const Expr *Count = Assigns ? elementCount(*Assignment->getRHS()) : nullptr;
    if (const Site Written = Count ? Log.range(Count->getSourceRange()) : Site(); Written && !Written.Macro)
      return Out.Resizes.push_back({Whole.Text, Name.Text, Written.Text});
  }
  refuse(Reason::ArrayAsPointer, Loc, {Out.Textures[Texture].Name});
}

} // namespace texmod
