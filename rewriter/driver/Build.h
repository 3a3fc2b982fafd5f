// What concerns the user's build: outdated flags, compiling the result, and a database for Clang's tools.
#pragma once

#include "driver/Project.h"
#include "driver/Run.h"

namespace texmod {

/// Architectures that CUDA 13 dropped, in the flags and in the build files, and a standard too old for the shim.
std::vector<Finding> outdatedFlags(const Project &Sources);

/// Compiles each unit that holds an edited file with nvcc. Returns a finding for each that fails.
std::vector<Finding> verify(const Project &Sources, const std::vector<Unit> &Units, const Outcome &Result,
                            const Options &Asked);

/// A compile_commands.json that clang-tidy accepts.
std::string exportDatabase(const Project &Sources);

} // namespace texmod
