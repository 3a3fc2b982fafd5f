#include "checks/Checks.h"

#include "checks/RemovedApi.h"

namespace texmod {

void runChecks(clang::ASTContext &Context, TokenLog &Log, Facts &Out) {
  walk(Context, Log, *removedApiCheck(Log, Out));
}

bool mayDrawFindings(const SourceFile &File) { return namesRemovedApi(File); }

} // namespace texmod
