#pragma once

#include "source/Llvm.h"

namespace texmod {

/// Told how many of how many steps are done, from any thread but one call at a time.
using Progress = llvm::function_ref<void(size_t Done, size_t Total, llvm::StringRef Path)>;

} // namespace texmod
