// The rewriter's stages, run on the one unit that clang-tidy parses.
#pragma once

#include "driver/Run.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace texmod {

class TokenLog;

/// Shared by all texmod checks of a unit.
class UnitAnalysis {
public:
  /// Declares the removed API to PP, which has not started yet, and watches it.
  explicit UnitAnalysis(clang::Preprocessor &PP);
  ~UnitAnalysis();

  /// The checks fill these in from their options before the parse ends.
  std::map<std::string, RepairLevel, std::less<>> Enabled;
  bool ForceSlots = false;
  std::string ShimHeader = "<texmod/texmod.h>";

  /// The findings of all enabled checks. No two of their fixes touch.
  const std::vector<Finding> &findings(clang::ASTContext &Context);
  /// The #include in the main file that leads to File; empty for the main file.
  Place inclusionOf(const SourceFile *File) const;

private:
  SourceSet Sources;
  std::vector<Unit> Units;
  std::unique_ptr<TokenLog> Log;
  std::optional<std::vector<Finding>> Findings;
};

} // namespace texmod
