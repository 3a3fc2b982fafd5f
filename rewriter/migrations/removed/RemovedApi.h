// texmod-removed-api: what else CUDA took away.
#pragma once

#include "migrations/Migration.h"

namespace texmod {

std::unique_ptr<Migration> removedApiMigration();

} // namespace texmod
