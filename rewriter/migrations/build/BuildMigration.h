// texmod-build-file: the settings of the user's build that today's toolkit refuses.
#pragma once

#include "migrations/Migration.h"

namespace texmod {

std::unique_ptr<Migration> buildFileMigration(const Policy &Rules);

} // namespace texmod
