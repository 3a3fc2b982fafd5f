// Runs Clang over one unit of old CUDA.
#pragma once

#include "frontend/Prelude.h"
#include "model/Facts.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace texmod {

class TokenLog;

struct ParseJob {
  const SourceFile *Main = nullptr;
  std::string Path;               ///< How the build names Main; its folder is searched for includes.
  std::vector<std::string> Flags; ///< Clang's, with absolute paths.
  Prelude Before;
  bool IsCuda = true; ///< Otherwise the host compiler reads it.
  bool IsRdc = false;
  bool HasReferences = true; ///< The texture and surface API that CUDA 12 removed is declared.
  Configuration Config;
  IncludeSpellings Spellings;
  std::set<std::string> Switches; ///< The macros whose values are wanted in the facts.
  FileReader Read;
};

/// Adds to the facts while the AST lives.
using Analysis = llvm::function_ref<void(clang::ASTContext &, TokenLog &, Facts &)>;

/// Parse errors are part of the facts. An error here means that Clang refused the flags, or crashed; its message
/// goes on from the word "Clang". Safe to call from several threads.
llvm::Expected<Facts> parse(const ParseJob &Job, PreludeCache &Preludes, Analysis Analyze);

} // namespace texmod
