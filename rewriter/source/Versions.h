// What conditions say about the version of the CUDA Toolkit.
#pragma once

#include "source/Condition.h"

namespace texmod {

/// The oldest toolkit that migrated code builds with, as CUDART_VERSION. Arms for older ones are dead.
constexpr int64_t OldestToolkit = 11080;
/// The first toolkit without texture references.
constexpr int64_t FirstWithoutReferences = 12000;
/// The toolkit that migrated code is for.
constexpr int64_t CurrentToolkit = 13000;
/// The oldest GPU that CUDA 13 compiles for, as __CUDA_ARCH__.
constexpr int64_t OldestDevice = 750;

/// The value of Macro under the toolkit Version, if Macro tells the version.
std::optional<int64_t> versionMacro(llvm::StringRef Macro, int64_t Version);

/// Whether Test could hold under some toolkit from Oldest on, whatever the other macros are.
bool canHoldFrom(const Condition &Test, int64_t Oldest);
/// Whether Test could hold where __CUDA_ARCH__ is Device, or on the host for 0, whatever the other macros are.
bool canHoldOn(const Condition &Test, int64_t Device);

} // namespace texmod
