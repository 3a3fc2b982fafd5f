// The project's units and flags, for Clang's tools.
#pragma once

#include "project/Project.h"

namespace texmod {

/// A compile_commands.json that clang-tidy accepts.
std::string exportDatabase(const Project &Sources);

} // namespace texmod
