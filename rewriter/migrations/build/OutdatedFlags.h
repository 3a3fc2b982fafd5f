// Flags of the user's build that today's toolkit refuses.
#pragma once

#include "project/Project.h"

namespace texmod {

/// Architectures that CUDA 13 dropped, in the flags and in the build files, and a standard too old for the shim.
std::vector<Finding> outdatedFlags(const Project &Sources);

} // namespace texmod
