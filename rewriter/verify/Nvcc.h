// Runs nvcc on one unit.
#pragma once

#include "project/Project.h"

namespace texmod {

struct Compilation {
  bool Succeeded = false;
  std::string Output; ///< What the compilers printed, in English.
};

/// Compiles the file at Path, or an empty one if there is no Path. Each absolute path of a source or an include folder
/// is looked up below Root, which may be empty. Scratch files go into Folder, which must not exist and is removed
/// again.
///
/// nvcc starts its tools through a shell, and quotes little of what it passes on. So its command line holds only
/// characters that mean nothing to a shell, and other text reaches the compilers in files. It is an error if that
/// cannot be done, or if a compiler cannot be started.
llvm::Expected<Compilation> compile(llvm::StringRef Nvcc, llvm::StringRef Path, FileKind Kind,
                                    const CompileFlags &Flags, llvm::StringRef Root, const std::string &Folder);

} // namespace texmod
