// Tells the units whose parse would add nothing to that of another.
#pragma once

#include "driver/Goals.h"
#include "project/Project.h"

namespace texmod {

/// Whether Subject reads all that matters to Parsed in the same way, and nothing else that could matter. Wanted are the
/// goals of Parsed. That is so where dozens of units include one engine, and only choose its template arguments.
bool repeats(const Unit &Subject, const UnitSpec &Spec, const Unit &Parsed, const UnitSpec &ParsedSpec,
             const Goals &Wanted);

} // namespace texmod
