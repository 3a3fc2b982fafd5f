// Turns a parsed unit into Facts.
#pragma once

#include "frontend/TokenLog.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace texmod {

/// Adds to Out, which Log has been filling during the parse.
void collectFacts(clang::ASTContext &Context, TokenLog &Log, Facts &Out);

} // namespace texmod
