// Whether code that was parsed in one configuration could mean something else in another.
#pragma once

#include "frontend/Recognize.h"

namespace texmod {

/// Whether two tokens are compiled under the same conditions, as far as their own text shows.
bool inSameArm(const Site &A, const Site &B);
/// Whether the list that Paren, at Loc, opens is empty in every configuration or in none, as HasItems says.
bool isSteadyList(const Site &Paren, clang::SourceLocation Loc, bool HasItems, const TokenLog &Log);
/// Whether another configuration could put another name than the one at Loc before Paren.
bool mayNameOther(clang::SourceLocation Loc, const Site &Paren, const TokenLog &Log);
Openness opennessOf(const CallView &Call, const Site &Paren, const Trail &Path, const TokenLog &Log);

} // namespace texmod
