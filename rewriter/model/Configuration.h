// One way to read a unit.
#pragma once

#include "source/Solver.h"

namespace texmod {

struct Configuration {
  size_t Flags = 0; ///< Which of the unit's sets of flags.
  /// What it changes in the user's files. Libraries see the flags alone.
  Pins Macros;
  /// It was derived to reach an arm, so the user may never build it.
  bool IsDerived = false;
  /// Several times as slow, but otherwise the calls that library templates make are not seen.
  bool ReadsLibraryBodies = false;

  /// Whether it stands for a toolkit that still has texture references.
  bool isForOldToolkit() const;
  /// Whether it stands for the device side of some GPU, or of one that CUDA 13 no longer supports.
  bool isForDevice() const;
  bool isForOldDevice() const;
  /// The changes as flags, such as "-DDIM=3 -UFAST".
  std::string describe() const;
};

constexpr llvm::StringLiteral DeviceMacro = "__CUDA_ARCH__";

} // namespace texmod
