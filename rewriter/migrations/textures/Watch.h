// What makes an arm of an #if matter to the textures of a unit.
#pragma once

#include "model/Unit.h"
#include "model/Watchlist.h"

namespace texmod {

void watchTextures(const Unit &Subject, Watchlist &Out);

} // namespace texmod
