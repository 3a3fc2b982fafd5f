// The edits that need no parse: names of the removed API, wherever they stand.
#pragma once

#include "model/Finding.h"

namespace texmod {

/// Renames the removed functions and structs, and drops their forward declarations and headers.
std::vector<Edit> renameLegacyApi(const SourceFile &File);
/// Turns cudaFreeArray and cudaFreeMipmappedArray into the twins that tell the bindings.
std::vector<Edit> renameArrayFrees(const SourceFile &File);

} // namespace texmod
