// Which textures may be behind a fault that the second parse found.
#pragma once

#include "migrations/textures/plan/Plan.h"

namespace texmod {

enum class Nearness { SameExpression, SameLine, SameFunction, SameUnit };

/// The textures that are declared, read or passed that near to Subject.
std::set<TextureId> suspects(const Plan &Chosen, const Fault &Subject, Nearness Level);

} // namespace texmod
