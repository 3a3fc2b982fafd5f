// The whole migration of a program: its edits, and what to tell the user.
#pragma once

#include "model/Unit.h"

namespace texmod {

struct TextureOutcome {
  enum Kind { Parameter, Slot, Left };
  std::string Name;
  Place At;
  Kind Route = Parameter;
};

struct Migration {
  /// The edits of files that must change together are the fix of one finding.
  std::vector<Finding> Findings;
  std::vector<TextureOutcome> Textures;
  /// Files that stay as they are, because a texture in them cannot be migrated.
  std::set<const SourceFile *, ByPath> LeftAlone;
  /// Those of PlanOptions::Realigned whose launches now allow aligned binds.
  std::set<Place> Realigned;
};

/// Says whether the user has switched a finding off.
using Suppression = llvm::function_ref<bool(llvm::StringRef Check, Place At)>;

Migration migrate(const std::vector<Unit> &Units, const PlanOptions &Options, Suppression IsSuppressed);

} // namespace texmod
