// One run of Clang's front end, over files as the rewriter wants them read.
#pragma once

#include "frontend/Dialect.h"

namespace clang {
class DiagnosticConsumer;
class FrontendAction;
} // namespace clang

namespace texmod {

/// The prelude and the shim are mounted here, in memory.
constexpr llvm::StringLiteral PreludeFolder = "/texmod-prelude/";

struct Invocation {
  std::vector<std::string> Command;
  /// More headers for PreludeFolder, by name.
  std::map<std::string, std::string> Headers = {};
  /// Gives the bytes of the user's files. Without it, Clang reads the disk.
  FileReader Read = {};
  Pins Pinned = {};
  IncludeSpellings Spellings = {};

  /// Runs Action on a stack as deep as the compiler's own. False if Clang crashed.
  bool run(std::unique_ptr<clang::FrontendAction> Action, clang::DiagnosticConsumer &Errors) const;
};

} // namespace texmod
