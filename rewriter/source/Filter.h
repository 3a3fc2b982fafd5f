// Switching findings off, as clang-tidy does.
#pragma once

#include "source/SourceFile.h"

namespace texmod {

/// Whether a list such as "-*,texmod-pitch-*" enables Check: the last glob that matches decides.
bool isListed(llvm::StringRef Globs, llvm::StringRef Check, bool ByDefault);

/// Whether a NOLINT, NOLINTNEXTLINE or NOLINTBEGIN comment covers Check at At.
bool isNolint(llvm::StringRef Check, Place At);

} // namespace texmod
