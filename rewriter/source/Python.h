// The little of Python that bears on textures: CUDA code in its strings, and what it looks up in a module.
#pragma once

#include "source/SourceFile.h"

namespace texmod {

inline bool isPython(const SourceFile *File) { return llvm::StringRef(File->path()).ends_with(".py"); }

/// `module.get_texref("image")`, or `module.get_function("blur")`.
struct PythonLookUp {
  Place At;
  llvm::StringRef Name; ///< Empty unless a plain string gives it.
  bool IsOfKernel;
};
std::vector<PythonLookUp> lookUpsIn(const SourceFile &Script);

/// The names after `texture<...>` and `surface<...>` in the bytes of File, be they in strings.
std::vector<Span> referencesDeclaredIn(const SourceFile &File);

} // namespace texmod
