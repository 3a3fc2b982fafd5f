// texmod-removed-api: what else CUDA 12 and 13 took away.
#pragma once

#include "frontend/Walk.h"

namespace texmod {

std::unique_ptr<Listener> removedApiCheck(TokenLog &Log, Facts &Out);

} // namespace texmod
