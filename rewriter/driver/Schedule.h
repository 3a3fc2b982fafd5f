// Decides which units to parse, and parses them side by side.
#pragma once

#include "project/Project.h"

namespace texmod {

/// Told how many of how many units are done, from any thread but one call at a time.
using Progress = llvm::function_ref<void(size_t Done, size_t Total, llvm::StringRef Path)>;

/// The units of Sources, in its order, with the facts of those that can matter. Headers with legacy code
/// that no unit reached are added to both.
llvm::Expected<std::vector<Unit>> parseUnits(Project &Sources, CheckFilter IsEnabled, unsigned Jobs, Progress Report);

} // namespace texmod
