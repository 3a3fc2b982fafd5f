// Finds values for macros under which a condition holds.
#pragma once

#include "source/Condition.h"

#include <map>
#include <vector>

namespace texmod {

/// The value that a configuration holds a macro to, whatever the flags and the sources say.
struct Pin {
  std::optional<int64_t> Number; ///< Nothing if the macro is undefined.
  bool TakesArguments = false;

  bool operator<(const Pin &Other) const { return Number < Other.Number; }
  bool operator==(const Pin &Other) const { return Number == Other.Number; }
};
using Pins = std::map<std::string, Pin, std::less<>>;

/// The macros that are defined, each with its body read as an expression.
using MacroValues = std::map<std::string, Condition, std::less<>>;

struct Solution {
  enum Verdict {
    Found,
    Impossible, ///< No choice that was allowed makes the condition hold.
    Unknown,    ///< A part of the condition cannot be read, or there are too many choices.
  };
  Verdict Outcome = Impossible;
  Pins Changes;
};

/// Strikes out, adds or reorders the values to try for a macro. With none left, the macro stays as it is.
using Choices = llvm::function_ref<void(llvm::StringRef Macro, std::vector<Pin> &Values)>;

/// Changes to Current that make Goal hold, none of them needless. Fixed overrides Current, and stays.
Solution solve(const Condition &Goal, const MacroValues &Current, const Pins &Fixed, Choices Allowed);

/// The value of Subject with the macros of Current, overridden by Changes.
Condition::Value valueWith(const Condition &Subject, const MacroValues &Current, const Pins &Changes);

/// Whether Conclusion holds for all values of the macros for which Premise does.
bool implies(const Condition &Premise, const Condition &Conclusion);

} // namespace texmod
