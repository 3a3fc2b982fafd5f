// Reads a compile_commands.json.
#pragma once

#include "source/SourceFile.h"

namespace texmod {

struct BuildCommand {
  std::string Source; ///< A real path.
  std::string Folder;
  std::vector<std::string> Arguments; ///< The compiler, or its launcher, comes first.
};

/// The entries of Database. If it was written on Windows, its paths are translated to those of the tree at Root.
llvm::Expected<std::vector<BuildCommand>> readCommands(const SourceFile &Database, llvm::StringRef Root);

} // namespace texmod
