// Why a texture took its route, why code was left, or why it was not checked.
#pragma once

#include "source/Place.h"

#include <string>
#include <vector>

namespace texmod {

enum class Reason {
#define EFFECT(Name, Title)
#define REASON(Name, Identifier, Message, Remedy) Name,
#include "model/Reasons.def"
};

/// What a reason leads to.
enum class Effect {
#define EFFECT(Name, Title) Name,
#define REASON(Name, Identifier, Message, Remedy)
#include "model/Reasons.def"
};

struct ReasonRow {
  Effect LeadsTo;
  llvm::StringRef Identifier, Message, Remedy;
};
/// In the order of Reason.
llvm::ArrayRef<ReasonRow> allReasons();
inline const ReasonRow &rowOf(Reason Why) { return allReasons()[size_t(Why)]; }
llvm::StringRef titleOf(Effect Kind);

/// A reason at a place; empty by default.
class Cause {
public:
  Cause() = default;
  /// Words fill the blanks of the message, in order.
  Cause(Reason Why, Place At, llvm::ArrayRef<llvm::StringRef> Words = {});

  explicit operator bool() const { return !Message.empty(); }
  /// The message, and then the remedy.
  std::string advice() const;

  Reason Why = {};
  Place At;
  std::string Message;
};

class SourceFile;
/// Why an edit cannot be made at At, whose file is not editable.
Cause readOnly(Place At);

} // namespace texmod
