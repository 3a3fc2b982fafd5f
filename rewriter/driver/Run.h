// From a project to findings and checked edits: the part that the command line and the clang-tidy module share.
#pragma once

#include "driver/Outcome.h"
#include "driver/Progress.h"
#include "project/Project.h"

namespace texmod {

struct RunSettings {
  unsigned Jobs = 0; ///< 0 for one on each core.
  Progress Report;
  std::vector<Finding> Extra = {}; ///< Findings from elsewhere, to be filtered and sorted with the rest.
};

/// Parses, proposes and parses the result, until that has no fault. It writes nothing.
llvm::Expected<Outcome> run(Project &Sources, const Migrations &Wanted, const Policy &Rules, const RunSettings &How);

} // namespace texmod
