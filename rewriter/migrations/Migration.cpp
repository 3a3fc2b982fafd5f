#include "migrations/Migration.h"

#include "checks/Checks.h"
#include "migrations/build/BuildMigration.h"
#include "migrations/removed/RemovedApi.h"
#include "migrations/textures/TextureMigration.h"

namespace texmod {

Migrations migrationsFor(const Policy &Rules) {
  Migrations All;
  if (Rules.IsEnabled(check::RemovedApi))
    All.push_back(removedApiMigration());
  if (Rules.IsEnabled(check::RemovedApi) && Rules.IsEnabled(check::BuildFile) && !Rules.SeesOneUnit)
    All.push_back(buildFileMigration(Rules));
  if (looksForMisuse(Rules))
    All.push_back(misuseChecks(Rules));
  // It comes last, since the repair of a bind's offset changes the launches of that texture.
  if (Rules.IsEnabled(check::TextureReference))
    All.push_back(textureMigration(Rules));
  return All;
}

} // namespace texmod
