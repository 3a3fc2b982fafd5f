// Arithmetic on paths.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace texmod {

/// What the name of a file gains in the template that the build makes it from.
constexpr llvm::StringLiteral TemplateSuffixes[] = {".in", ".cmake", ".cmakein"};

/// Whether Path is Folder or lies below it.
bool isUnder(llvm::StringRef Path, llvm::StringRef Folder);
/// The way from Folder to Path; both are absolute and without dots.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);
/// Path as it is meant in Folder. Each `..` stays, since it may follow a link.
std::string pathFrom(llvm::StringRef Folder, llvm::StringRef Path);
/// Absolute and without dots; also without links, if Path exists.
std::string realPath(llvm::StringRef Path);

} // namespace texmod
