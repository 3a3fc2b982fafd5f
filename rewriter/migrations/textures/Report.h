// What the user is told about the textures.
#pragma once

#include "migrations/textures/Groups.h"

namespace texmod {

/// Adds the refusals of Subject or else its edits, what became of its textures, and what could not be checked.
/// Returns whether it is migrated.
bool report(const Plan &Chosen, const Group &Subject, Proposal &Out);

} // namespace texmod
