#include "source/Condition.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace texmod {

using NodePointer = std::shared_ptr<const Condition::Node>;

struct Condition::Node {
  enum Form { Unknown, Number, Macro, Operation };
  Form Kind = Unknown;
  std::string Text; ///< The macro or the operator.
  int64_t Constant = 0;
  Question Asks = Question::ValueOf;
  SmallVector<NodePointer, 2> Operands;
};

namespace {

using Node = Condition::Node;
using Value = Condition::Value;

NodePointer number(int64_t Constant) { return std::make_shared<Node>(Node{Node::Number, "", Constant}); }

NodePointer question(Condition::Question Asks, StringRef Macro) {
  return std::make_shared<Node>(Node{Node::Macro, Macro.str(), 0, Asks});
}

NodePointer operation(StringRef Operator, SmallVector<NodePointer, 2> Operands) {
  return std::make_shared<Node>(Node{Node::Operation, Operator.str(), 0, {}, std::move(Operands)});
}

/// How tightly a binary operator binds; 0 for any other token.
int precedence(StringRef Token) {
  static const std::initializer_list<StringRef> Levels[] = {
      {"||"},       {"&&"},     {"|"},          {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="},
      {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}};
  for (auto [Level, Operators] : enumerate(Levels))
    if (is_contained(Operators, Token))
      return int(Level) + 1;
  return 0;
}

class ExpressionReader {
public:
  explicit ExpressionReader(ArrayRef<StringRef> Tokens) : Rest(Tokens) {}

  NodePointer whole() {
    constexpr size_t MostTokens = 1000; // Bounds the depth of the tree.
    NodePointer Result = Rest.size() > MostTokens ? nullptr : choice();
    return Result && Rest.empty() && !Failed ? Result : std::make_shared<Node>();
  }

private:
  StringRef peek() const {
    StringRef Token = Rest.empty() ? "" : Rest.front();
    return StringSwitch<StringRef>(Token).Case("and", "&&").Case("or", "||").Case("not", "!").Default(Token);
  }
  StringRef take() {
    StringRef Token = peek();
    Failed |= Rest.empty();
    Rest = Rest.drop_front(!Rest.empty());
    return Token;
  }
  bool accept(StringRef Token) { return peek() == Token && !take().empty(); }

  NodePointer choice() {
    NodePointer Test = binary(1);
    if (!accept("?"))
      return Test;
    NodePointer Then = choice();
    Failed |= !accept(":");
    return operation("?", {Test, Then, choice()});
  }

  NodePointer binary(int Weakest) {
    NodePointer Left = primary();
    while (precedence(peek()) >= Weakest) {
      StringRef Operator = take();
      Left = operation(Operator, {Left, binary(precedence(Operator) + 1)});
    }
    return Left;
  }

  NodePointer primary() {
    StringRef Token = take();
    if (is_contained({"!", "-", "+", "~"}, Token))
      return operation(Token, {primary()});
    if (Token == "(") {
      NodePointer Inner = choice();
      Failed |= !accept(")");
      return Inner;
    }
    if (Token == "defined") {
      const bool HasParens = accept("(");
      NodePointer Asked = question(Condition::Question::IsDefined, take());
      Failed |= HasParens && !accept(")");
      return Asked;
    }
    if (int64_t Constant = 0; !Token.rtrim("uUlL").getAsInteger(0, Constant))
      return number(Constant);
    if (Token == "true" || Token == "false")
      return number(Token == "true");
    if (Token.empty() || !(isAlpha(Token.front()) || Token.front() == '_'))
      return std::make_shared<Node>();
    if (!accept("("))
      return question(Condition::Question::ValueOf, Token);
    for (int Depth = 1; Depth > 0 && !Failed;) {
      StringRef Argument = take();
      Depth += int(Argument == "(") - int(Argument == ")");
    }
    return question(Condition::Question::ResultOf, Token);
  }

  ArrayRef<StringRef> Rest;
  bool Failed = false;
};

Value arithmetic(StringRef Operator, int64_t A, int64_t B) {
  const auto Left = uint64_t(A), Right = uint64_t(B); // These wrap around.
  if (Operator == "/" || Operator == "%")
    return B <= 0 ? Value() : Operator == "/" ? A / B : A % B;
  if (Operator == "<<" || Operator == ">>")
    return Right >= 64 ? Value() : Operator == "<<" ? int64_t(Left << Right) : A >> B;
  return StringSwitch<int64_t>(Operator)
      .Case("|", A | B)
      .Case("^", A ^ B)
      .Case("&", A & B)
      .Case("==", A == B)
      .Case("!=", A != B)
      .Case("<", A < B)
      .Case(">", A > B)
      .Case("<=", A <= B)
      .Case(">=", A >= B)
      .Case("+", int64_t(Left + Right))
      .Case("-", int64_t(Left - Right))
      .Case("*", int64_t(Left * Right));
}

Value evaluateNode(const Node &Part, Condition::Answers Macros) {
  if (Part.Kind != Node::Operation)
    return Part.Kind == Node::Number  ? Part.Constant
           : Part.Kind == Node::Macro ? Macros(Part.Asks, Part.Text)
                                      : Value();
  StringRef Operator = Part.Text;
  const Value First = evaluateNode(*Part.Operands[0], Macros);
  if (Operator == "&&" || Operator == "||") {
    const bool Settling = Operator == "||";
    if (First && bool(*First) == Settling)
      return Settling;
    const Value Second = evaluateNode(*Part.Operands[1], Macros);
    if (Second && bool(*Second) == Settling)
      return Settling;
    return First && Second ? Value(!Settling) : Value();
  }
  if (!First)
    return std::nullopt;
  if (Operator == "?")
    return evaluateNode(*Part.Operands[*First ? 1 : 2], Macros);
  if (Part.Operands.size() == 1)
    return Operator == "!" ? Value(!*First) : Operator == "~" ? Value(~*First) : arithmetic(Operator, 0, *First);
  const Value Second = evaluateNode(*Part.Operands[1], Macros);
  return Second ? arithmetic(Operator, *First, *Second) : Value();
}

void forEachNode(const Node &Part, function_ref<void(const Node &)> Visit) {
  Visit(Part);
  for (const NodePointer &Operand : Part.Operands)
    forEachNode(*Operand, Visit);
}

const NodePointer &always() {
  static const NodePointer True = number(1);
  return True;
}

} // namespace

Condition::Condition() : Root(always()) {}

Condition Condition::parse(ArrayRef<StringRef> Tokens) { return Condition(ExpressionReader(Tokens).whole()); }

Condition Condition::defined(StringRef Macro) { return Condition(question(Question::IsDefined, Macro)); }

Condition Condition::operator!() const { return Condition(operation("!", {Root})); }

Condition Condition::operator&&(const Condition &Other) const {
  if (Root == always() || Other.Root == always())
    return Root == always() ? Other : *this;
  return Condition(operation("&&", {Root, Other.Root}));
}

Value Condition::evaluate(Answers Macros) const { return evaluateNode(*Root, Macros); }

void Condition::forEachQuestion(function_ref<void(Question, StringRef)> Visit) const {
  forEachNode(*Root, [&](const Node &Part) {
    if (Part.Kind == Node::Macro)
      Visit(Part.Asks, Part.Text);
  });
}

void Condition::forEachNumber(function_ref<void(int64_t)> Visit) const {
  forEachNode(*Root, [&](const Node &Part) {
    if (Part.Kind == Node::Number)
      Visit(Part.Constant);
  });
}

} // namespace texmod
