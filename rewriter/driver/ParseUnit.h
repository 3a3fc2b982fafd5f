// Decides how often one unit must be parsed, and parses it.
#pragma once

#include "frontend/Parse.h"
#include "project/Project.h"

namespace texmod {

/// Adds to Result a parse for each configuration of Spec, and for each side of it that differs.
void parseUnit(Parser &Clang, const UnitSpec &Spec, Unit &Result);

} // namespace texmod
