// texmod-removed-api: what else CUDA 12 and 13 took away.
#pragma once

#include "migrations/Migration.h"

namespace texmod {

std::unique_ptr<Migration> removedApiMigration();

namespace removed {

/// Adds to Out the findings that need the AST.
void findUses(clang::ASTContext &Context, TokenLog &Log, Facts &Out);
/// The findings that need no parse, or that concern text which no parse reached.
std::vector<Finding> checkText(const Evidence &Known);
/// The findings about the toolkit's libraries.
std::vector<Finding> checkLibraries(const Table<Unit> &Units);
/// Turns a finding into an error if its fix would also rename something of the program's, in some configuration.
void dropAmbiguousRenames(const Evidence &Known, std::vector<Finding> &Findings);

} // namespace removed
} // namespace texmod
