// The rewriter's stages, run on the one unit that clang-tidy is given. They parse it themselves, as often as
// they need to.
#pragma once

#include "driver/Run.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace texmod {

/// Shared by all texmod checks of a unit.
class UnitAnalysis {
public:
  /// Declares the removed API to PP, which has not started yet, and notes its flags.
  explicit UnitAnalysis(clang::Preprocessor &PP);

  /// The checks fill these in from their options before the parse ends.
  std::map<std::string, RepairLevel, std::less<>> Enabled;
  bool ForceSlots = false;
  std::string ShimHeader = "<texmod/texmod.h>";

  /// The findings of all enabled checks. No two of their fixes touch.
  const std::vector<Finding> &findings();

private:
  llvm::Expected<Outcome> analyze();

  Options Asked;                    ///< Without a path if the unit cannot hold CUDA.
  std::unique_ptr<Project> Sources; ///< Holds the files that the findings point into.
  std::optional<std::vector<Finding>> Findings;
};

} // namespace texmod
