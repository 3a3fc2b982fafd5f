// --verify: whether the tree compiles with nvcc.
#pragma once

#include "driver/Progress.h"
#include "output/Change.h"
#include "project/Project.h"

namespace texmod {

struct Verification {
  size_t Passed = 0, Failed = 0, Unchecked = 0; ///< Counts of units.
  /// An error for each unit that fails, and a note for each that could not be checked.
  std::vector<Finding> Findings;

  /// One line for people.
  std::string summary() const;
};

/// Compiles each given unit that is CUDA or uses it, in each of its configurations, as it is once Changes are made.
/// The tree is only read.
Verification verify(const Project &Sources, llvm::ArrayRef<Change> Changes, unsigned Jobs, Progress Report);

} // namespace texmod
