// The checks for mistakes with offsets, pitches, extents and samplers, as one migration.
#pragma once

#include "migrations/Migration.h"

namespace texmod {

/// Whether Rules switches any of them on.
bool looksForMisuse(const Policy &Rules);
std::unique_ptr<Migration> misuseChecks(const Policy &Rules);

} // namespace texmod
