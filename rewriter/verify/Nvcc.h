// Compiles the result with nvcc.
#pragma once

#include "driver/Run.h"
#include "project/Project.h"

namespace texmod {

/// Compiles each unit that holds an edited file with nvcc. Returns a finding for each that fails.
std::vector<Finding> verify(const Project &Sources, const std::vector<Unit> &Units, const Outcome &Result,
                            const Options &Asked);

} // namespace texmod
