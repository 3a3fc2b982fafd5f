#include "frontend/TextureFlow.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace texmod {

Entity entityOf(const ValueDecl &D, const TokenLog &Log) {
  const auto *Function = dyn_cast<clang::FunctionDecl>(&D);
  const auto &First = cast<ValueDecl>(Function ? origin(*Function) : *D.getCanonicalDecl());
  if (const Place At = Log.visible(First.getLocation()))
    return {At, llvm::hash_value(nameOf(&First))};
  return {{},
          llvm::hash_combine(scopeOf(First), nameOf(&First),
                             Function ? First.getType().getCanonicalType().getAsString() : "")};
}

/// The name of Type's class, if that is one of the shim's.
static StringRef shimClass(QualType Type) {
  const RecordDecl *Class = Type.getNonReferenceType()->getAsRecordDecl();
  return Class && isInShim(*Class) ? nameOf(Class) : "";
}

static bool isTextureVariable(const VarDecl &Variable) {
  const QualType Type(Variable.getType()->getPointeeOrArrayElementType(), 0);
  return Variable.hasGlobalStorage() &&
         (legacyType(Type) || is_contained({"Texture", "Surface", "TextureArray"}, shimClass(Type)));
}

/// Value without what only converts, copies or indexes it: `tex` for `tex.object()`, `tex.handle()` and `tex[i]`.
static const Expr *carrier(const Expr *Value) {
  Value = Value->IgnoreImplicit()->IgnoreParenImpCasts();
  const Expr *Inner = nullptr;
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(Value); Copy && Copy->getNumArgs() == 1)
    Inner = Copy->getArg(0);
  else if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Value);
           Method && Method->getMethodDecl() && isInShim(*Method->getMethodDecl()))
    Inner = Method->getImplicitObjectArgument();
  else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Value))
    Inner = Element->getBase();
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Value);
           Operator && Operator->getOperator() == OO_Subscript)
    Inner = Operator->getArg(0);
  return Inner ? carrier(Inner) : Value;
}

static const VarDecl *variableOf(const Expr *Value) {
  if (const auto *Member = dyn_cast<MemberExpr>(Value))
    return dyn_cast<VarDecl>(Member->getMemberDecl());
  const auto *Reference = dyn_cast<DeclRefExpr>(Value);
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

void TextureFlow::addVariable(const VarDecl &Variable) {
  const auto *Init = Variable.getInit() ? dyn_cast<CXXConstructExpr>(Variable.getInit()->IgnoreImplicit()) : nullptr;
  if (Init && Init->getNumArgs() != 0 && isTextureVariable(Variable))
    if (const VarDecl *Slot = variableOf(carrier(Init->getArg(0))))
      OwnerOfSlot[Slot->getCanonicalDecl()] = &Variable;
}

void TextureFlow::addCall(const CallView &Called) {
  const clang::FunctionDecl *Body = Called.Target->getDefinition();
  if (!Body || isa<CXXOperatorCallExpr>(Called.Whole))
    return;
  for (auto [Parameter, Argument] : zip(Body->parameters(), Called.Arguments))
    if (const QualType Type = Parameter->getType().getNonReferenceType();
        Type->isSpecificBuiltinType(BuiltinType::ULongLong) || refersToLegacyType(Type) || !shimClass(Type).empty())
      Arguments[Parameter].push_back(Argument);
}

/// The texture or surface among the arguments of Fetch. What is written, and where a result goes, come before it.
static const Expr *operandOf(const CallView &Fetch) {
  if (Fetch.Arguments.size() < 2 || Fetch.Arguments[0]->getType().isNull())
    return nullptr;
  return Fetch.Arguments[Fetch.Name.ends_with("write") || Fetch.Arguments[0]->getType()->isPointerType()];
}

std::set<Entity> TextureFlow::sourcesOf(const CallView &Fetch) const {
  std::set<Entity> Sources;
  llvm::SetVector<const Expr *> Values;
  if (const Expr *Operand = operandOf(Fetch))
    Values.insert(Operand);
  for (size_t Next = 0; Next < Values.size(); ++Next) { // NOLINT(modernize-loop-convert): it grows.
    const Expr *Value = carrier(Values[Next]);
    const VarDecl *Variable = variableOf(Value);
    if (Variable)
      if (const VarDecl *Owner = OwnerOfSlot.lookup(Variable->getCanonicalDecl()))
        Variable = Owner;
    if (const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Variable)) {
      if (const auto Passed = Arguments.find(Parameter); Passed != Arguments.end())
        Values.insert(Passed->second.begin(), Passed->second.end());
    } else if (Variable && isTextureVariable(*Variable)) {
      Sources.insert(entityOf(*Variable, Log));
    } else if (!Value->isInstantiationDependent() && !isa<CallExpr>(Value) &&
               (!Variable || Variable->getDefinition())) {
      // That leaves out a slot that another unit defines, and `Owner::tex_slot()`: their textures do not show here.
      Sources.emplace();
    }
  }
  return Sources;
}

} // namespace texmod
