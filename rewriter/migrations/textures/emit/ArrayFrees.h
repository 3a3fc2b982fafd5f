// A sampler write may make a new object over the bound array, so the shim must know if that was freed.
#pragma once

#include "migrations/textures/plan/Plan.h"

namespace texmod {

/// The files whose calls of cudaFreeArray could precede such a write, each with the units that write.
FileMap<std::set<UnitId>> filesThatMayFree(const Plan &Chosen);

} // namespace texmod
