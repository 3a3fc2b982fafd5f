// Calls: into the unit's own functions, and around those whose bodies are not followed.
#include "checks/flow/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace texmod::flow {

/// The size of a copy is often that of a std::vector.
static bool isVector(const DeclContext *Scope) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
  return nameOf(Class) == "vector" && Class->isInStdNamespace();
}

Operand Machine::pass(const Expr *Argument) {
  if (!Argument->isGLValue())
    return evaluate(Argument);
  return {Cells.address(locate(Argument)), Argument};
}

Value Machine::call(const CallView &View) {
  Invocation Call{View, {}};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(View.Target);
  if (Method && isa<CXXOperatorCallExpr>(View.Whole) && !Call.Arguments.empty()) {
    Call.Object = locate(Call.Arguments.front());
    Call.Arguments.erase(Call.Arguments.begin());
  } else if (const auto *Member = dyn_cast<MemberExpr>(View.Callee); Member && Method) {
    Call.Object = Member->isArrow() ? Cells.pointee(valueOf(Member->getBase())) : locate(Member->getBase());
  }
  for (const Expr *Argument : Call.Arguments)
    Call.Values.push_back(pass(Argument));
  if (!View.Target || View.Whole->containsErrors())
    return callUnknown(Call);

  if (Method && Call.Object != NoCell && Method->getOverloadedOperator() == OO_Equal && Call.Values.size() == 1 &&
      (Method->isDefaulted() || isInShim(*Method))) {
    const Operand Right = Call.Values.front();
    assign(Call.Object, {Right.Text->isGLValue() ? load(Right) : Right.Is, Right.Text});
    return Cells.address(Call.Object);
  }
  if (Log.isLibrary(View.Target->getCanonicalDecl()->getLocation()) || View.Target->getBuiltinID() != 0) {
    const llvm::SaveAndRestore InCall(Here, View.Whole);
    std::optional<Value> Result = callStandard(Call);
    if (!Result)
      Result = callRuntime(Call);
    if (Result)
      return *Result;
  }
  const clang::FunctionDecl *Body = bodyToEnter(View.Target);
  if (!Body)
    return callUnknown(Call);
  if (spaceOf(*Body) == FunctionDecl::Kernel)
    Limits.clear();
  const bool IsClosure = Method && Method->getParent()->isLambda();
  return enter(*Body, Call.Values,
               IsClosure || Call.Object == NoCell ? Frames.back().This : Cells.address(Call.Object));
}

void Machine::construct(CellId Target, const CXXConstructExpr &Construction) {
  const CXXConstructorDecl *Constructor = Construction.getConstructor();
  const bool IsVector = isVector(Constructor->getParent());
  if (Constructor->isCopyOrMoveConstructor() && (Constructor->isDefaulted() || Construction.isElidable() || IsVector))
    return Cells.write(Target, evaluate(Construction.getArg(0)));
  Invocation Call;
  Call.Whole = &Construction;
  Call.Target = Constructor;
  for (const Expr *Argument : Construction.arguments())
    Call.Values.push_back(pass(Argument));
  Cells.write(Target, {Construction.requiresZeroInitialization() ? Value() : Math.fresh()});
  if (Constructor->isTrivial())
    return;
  if (IsVector && !Call.Values.empty() && Call.Values[0].Text->getType()->isIntegerType())
    return Cells.write(Target, {Cells.record({{key("size"), Call.Values[0]}}, Math.fresh())});
  if (const clang::FunctionDecl *Body = bodyToEnter(Constructor); Body && !Construction.getType()->isArrayType())
    enter(*Body, Call.Values, Cells.address(Target));
  else
    Cells.write(Target, {callUnknown(Call)});
}

const clang::FunctionDecl *Machine::bodyToEnter(const clang::FunctionDecl *Function) {
  constexpr size_t MaxFrames = 12, SmallBody = 200, MaxEntries = 32;
  const clang::FunctionDecl *Body = nullptr;
  if (Log.isLibrary(Function->getLocation()) || !Function->hasBody(Body) || Body->isInvalidDecl() ||
      Body->isDependentContext() || Frames.size() >= MaxFrames || Cells.Work > SoftLimit)
    return nullptr;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Body); Method && Method->isVirtual())
    return nullptr;
  if (spaceOf(*Body) == FunctionDecl::Kernel && !HasOffset && !Unit.HasPitches)
    return nullptr;
  if (any_of(Frames, [&](const Frame &Each) { return Each.Function == Body; }))
    return nullptr;
  return Unit.sizeOf(*Body) <= SmallBody || Entries.lookup(Body) < MaxEntries ? Body : nullptr;
}

Value Machine::enter(const clang::FunctionDecl &Function, ArrayRef<Operand> Arguments, Value This) {
  ++Entries[&Function];
  const bool OnDevice = spaceOf(Function) == FunctionDecl::Kernel || (!Frames.empty() && Frames.back().OnDevice);
  Frames.push_back({&Function, This, OnDevice});
  for (const auto &[Index, Parameter] : enumerate(Function.parameters())) {
    Frames.back().Scope.push_back(Parameter);
    if (Index < Arguments.size())
      Cells.write(Cells.variable(*Parameter), Arguments[Index]);
  }
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Each : Constructor->inits()) {
      const CellId Object = Cells.pointee(This);
      const auto *Base = dyn_cast<CXXConstructExpr>(Each->getInit()->IgnoreImplicit());
      if (const FieldDecl *Field = Each->getMember())
        initialize(Cells.field(Object, *Field), Field->getType(), Each->getInit());
      else if (Base && !Each->isAnyMemberInitializer())
        construct(Object, *Base);
    }
  run(Function.getBody());
  const std::optional<Operand> Result = Frames.back().Result;
  Frames.pop_back();
  return Result && !isSpent() ? Result->Is : Math.unknown();
}

/// The few functions of the C and C++ libraries that pass on the values that the checks follow.
std::optional<Value> Machine::callStandard(const Invocation &Call) {
  const StringRef Name = Call.Name;
  const std::vector<Operand> &Values = Call.Values;
  if (Name == "printf" || Name == "fprintf" || Name == "cudaFree")
    return Math.unknown();
  if (Name.ends_with("mul24") && Values.size() == 2)
    return arithmetic(BO_Mul, Values[0], Values[1]);
  if ((Name == "move" || Name == "forward") && Values.size() == 1)
    return Values[0].Is;
  if (Name == "swap" && Values.size() == 2) {
    const Value First = load(Values[0]), Second = load(Values[1]);
    Cells.write(Cells.pointee(Values[0].Is), {Second, Call.Whole});
    Cells.write(Cells.pointee(Values[1].Is), {First, Call.Whole});
    return Value();
  }
  if ((Name == "memset" && Values.size() == 3 && Values[1].Is.isZero()) || (Name == "bzero" && Values.size() == 2)) {
    if (!Math.equals(Values.back().Is, sizeOf(elementOf(Values[0].Text), AST)))
      return std::nullopt;
    Cells.write(Cells.pointee(Values[0].Is), {});
    return Values[0].Is;
  }
  if (Call.Object == NoCell)
    return std::nullopt;
  if (isInShim(*Call.Target)) // A sampler field that is read, or a texture that is asked for its object.
    return isa<CXXConversionDecl>(Call.Target) ? Cells.read(Call.Object).Is
           : Name == "raw"                     ? Cells.address(Call.Object)
                                               : Math.unknown();
  if (isVector(Call.Target->getParent())) {
    if (Name == "size")
      return get(Cells.read(Call.Object).Is, "size").Is;
    if (is_contained({"data", "begin", "end"}, Name))
      return Math.fresh();
    if (Name == "resize" && !Values.empty()) {
      Cells.write(Call.Object, {Cells.record({{key("size"), Values[0]}}, Math.fresh())});
      return Value();
    }
  }
  if (Call.Target->getOverloadedOperator() == OO_Subscript && Values.size() == 1 && Call.Whole->isGLValue())
    return Cells.address(Cells.element(Call.Object, Math.scale(Values[0].Is, sizeOf(Call.Whole->getType(), AST))));
  if (Call.Target->getOverloadedOperator() == OO_Arrow || (Name == "get" && Values.empty()))
    return Math.derived(Call.Target->getParent(), Cells.read(Call.Object).Is.Id, 0, {});
  return std::nullopt;
}

void Machine::forget(CellId Id) {
  if (const auto Found = Out.References.find(Id); Found != Out.References.end())
    Found->second.Escapes = true;
  const Memory::Cell &Self = Cells[Id];
  const bool IsElement = Self.Parent != NoCell && !Self.Name.first;
  Cells.write(IsElement ? Self.Parent : Id, {Math.fresh(), Here});
}

Value Machine::callUnknown(const Invocation &Call) {
  const llvm::SaveAndRestore InCall(Here, Call.Whole);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Target);
  const bool IsPrinted = Call.Target && Call.Target->getOverloadedOperator() == OO_LessLess;
  for (const Operand &Each : Call.Values) {
    if (!IsPrinted)
      Cells.expose(Each.Is);
    const QualType Type = Each.Text->getType();
    if (Type.isNull())
      continue;
    const QualType Target = Each.Text->isGLValue() ? Type : Type->getPointeeType();
    if (!Target.isNull() && !Target.isConstQualified() && !Each.Is.isZero())
      forget(Cells.pointee(Each.Is));
  }
  if (Call.Object != NoCell) {
    const Value Object = Cells.read(Call.Object).Is;
    Cells.expose(Object);
    if (Method->isConst() && Call.Values.empty()) // A getter.
      return Math.derived(Method, Object.Id, 0, {});
    if (!Method->isConst())
      forget(Call.Object);
  }
  const bool ReadsInput = is_contained({"atoi", "atol", "strtol", "strtoul", "stoi", "stoul", "rand"}, Call.Name);
  return ReadsInput ? Math.fresh() : Math.unknown();
}

} // namespace texmod::flow
