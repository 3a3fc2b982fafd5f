// Runs Clang over one unit of old CUDA.
#pragma once

#include "model/Facts.h"

#include <functional>

namespace clang {
class ASTContext;
} // namespace clang

namespace texmod {

class TokenLog;

struct ParseJob {
  const SourceFile *Main = nullptr;
  std::string Path;               ///< How the build names Main; its folder is searched for includes.
  std::vector<std::string> Flags; ///< Clang's, with absolute paths.
  std::string Standard = "gnu++17";
  bool IsCuda = true; ///< Otherwise the host compiler reads it.
  bool IsRdc = false;
  bool ForDevice = false; ///< With __CUDA_ARCH__ defined.
  unsigned Architecture = 750;
  bool SkipsLibraryBodies = true; ///< Several times as fast, but blind to the calls that library templates make.
};

/// Safe to use from several threads.
class Parser {
public:
  using Analysis = std::function<void(clang::ASTContext &, TokenLog &, Facts &)>;

  /// Analyze runs while the AST lives.
  Parser(SourceSet &Sources, std::vector<std::string> ToolkitFlags, Analysis Analyze);

  /// Parse errors are part of the facts. An error here means that Clang refused the flags, or crashed.
  llvm::Expected<Facts> parse(const ParseJob &Job);

private:
  std::vector<std::string> commandLine(llvm::StringRef Standard) const;
  /// The path of a precompiled prelude; empty if none could be stored.
  std::string precompiled(const std::string &Standard);

  SourceSet &Sources;
  std::vector<std::string> ToolkitFlags;
  Analysis Analyze;
  std::mutex Lock;
  std::map<std::string, std::string> Precompiled;
};

} // namespace texmod
