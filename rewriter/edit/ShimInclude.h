// Where the shim's #include goes.
#pragma once

#include "model/Policy.h"
#include "model/Unit.h"

namespace texmod {

/// Whether a macro of that name would change the text of the shim.
bool isShimWord(llvm::StringRef Word);

/// The #include of Part, as a new line at At.
Edit includeLine(Place At, ShimPart Part, const Policy &Rules);

/// The #include lines for those of Edits that need the shim.
std::vector<Edit> includeShim(llvm::ArrayRef<Edit> Edits, const Table<Unit> &Units, const Policy &Rules);

} // namespace texmod
