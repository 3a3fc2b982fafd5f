// Records what the names of a parsed unit stand for, before and after the edits alike.
#pragma once

#include "frontend/TokenLog.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace texmod {

Meanings resolveNames(clang::ASTContext &Context, const TokenLog &Log);

} // namespace texmod
