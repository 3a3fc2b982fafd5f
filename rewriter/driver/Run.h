// From parsed units to findings and edits: the part that the command line and the clang-tidy module share.
#pragma once

#include "migrations/textures/emit/Migration.h"

namespace texmod {

enum class RepairLevel { None, Safe, All };

struct Policy {
  PlanOptions Planning;
  std::function<bool(llvm::StringRef Check)> IsEnabled;
  std::function<RepairLevel(llvm::StringRef Check)> Repair; ///< Asked only of enabled checks.
  /// The name by which a file includes the shim, with its quotes.
  std::function<std::string(const SourceFile &)> ShimHeader;
};

struct Outcome {
  std::vector<Finding> Findings; ///< In order of place.
  std::vector<TextureOutcome> Textures;
  std::map<const SourceFile *, std::vector<Edit>, ByPath> Edits; ///< Normalized; they fit together.
  bool NeedsShim = false;
};

/// Sources are the files to check without a parse. Extra are findings from elsewhere, to be filtered and sorted.
Outcome decide(const std::vector<Unit> &Units, llvm::ArrayRef<const SourceFile *> Sources, const Policy &Rules,
               std::vector<Finding> Extra = {});

} // namespace texmod
