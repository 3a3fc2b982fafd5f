// The condition of an #if, as an expression that can be evaluated for other macros than those of a parse.
#pragma once

#include "source/Llvm.h"

#include <memory>
#include <optional>
#include <string>

namespace texmod {

/// Immutable, and cheap to copy.
class Condition {
public:
  /// Nothing stands for a value that is not known.
  using Value = std::optional<int64_t>;

  /// What a condition asks of a macro.
  enum class Question {
    IsDefined, ///< `defined(X)`
    ValueOf,   ///< `X`
    ResultOf,  ///< `X(1, 2)`, whatever the arguments are.
  };
  using Answers = llvm::function_ref<Value(Question, llvm::StringRef Macro)>;

  /// One that always holds.
  Condition();
  /// Tokens that are no expression give a condition whose value is never known.
  static Condition parse(llvm::ArrayRef<llvm::StringRef> Tokens);
  static Condition defined(llvm::StringRef Macro);

  Condition operator!() const;
  Condition operator&&(const Condition &Other) const;

  /// The value is known if the known parts settle it, as in `0 && X`.
  Value evaluate(Answers Macros) const;

  /// Both visit in the order of the text.
  void forEachQuestion(llvm::function_ref<void(Question, llvm::StringRef Macro)> Visit) const;
  void forEachNumber(llvm::function_ref<void(int64_t)> Visit) const;

  struct Node;

private:
  explicit Condition(std::shared_ptr<const Node> Root) : Root(std::move(Root)) {}
  std::shared_ptr<const Node> Root;
};

} // namespace texmod
