// Flags of the user's build that today's toolkit refuses.
#pragma once

#include "model/Policy.h"
#include "project/Project.h"

namespace texmod {

/// The architectures, and the standards too old for the shim, in the flags that the tool was given.
std::vector<Finding> outdatedFlags(const Project &Sources, const Policy &Rules);

} // namespace texmod
