// A scratch copy of the file system, with changes made in it.
#pragma once

#include "output/Change.h"

namespace texmod {

/// Makes Root + Path lead to the new content of each changed Path, and to the original of every other absolute Path.
///
/// Only the changed files are written. The folders on the way to them and to Sources are made anew, so that a relative
/// #include in any of those stays below Root. All else is a symbolic link.
llvm::Error mirror(llvm::ArrayRef<Change> Changes, llvm::ArrayRef<llvm::StringRef> Sources, llvm::StringRef Root);

/// Creates the file at Path, which must not exist.
llvm::Error createFile(const std::string &Path, llvm::StringRef Bytes);

} // namespace texmod
