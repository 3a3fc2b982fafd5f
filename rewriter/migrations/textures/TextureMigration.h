// The migration of texture and surface references.
#pragma once

#include "migrations/Migration.h"

namespace texmod {

std::unique_ptr<Migration> textureMigration(const Policy &Rules);

} // namespace texmod
