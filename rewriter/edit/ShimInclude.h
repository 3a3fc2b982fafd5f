// Where the shim's #include goes.
#pragma once

#include "model/Unit.h"

namespace texmod {

/// Whether a macro of that name would change the text of the shim.
bool isShimWord(llvm::StringRef Word);

bool needsShim(const Edit &Change);

/// The #include lines for Edits, which all need the shim. Header gives the name to include, with its quotes, for a
/// file.
std::vector<Edit> includeShim(llvm::ArrayRef<Edit> Edits, const std::vector<Unit> &Units,
                              llvm::function_ref<std::string(const SourceFile &)> Header);

} // namespace texmod
