// Which units are migrated together or not at all.
#pragma once

#include "migrations/textures/plan/Plan.h"

namespace texmod {

/// Units that share an edited file, a texture or a function.
struct Group {
  std::vector<UnitId> Units;
  std::vector<TextureId> Textures;
  std::vector<Edit> Edits; ///< In order of place.
  FileSet Files;           ///< Those that are edited, or that hold the removed API and could be.
  /// The units that have the removed API or an edit. The others were parsed only for other checks.
  std::set<UnitId> Concerned;
  /// It has been ported already, and keeps its references only for CUDA 11.
  bool IsFallback = false;
};

/// Adds the edits that need no parse to Drafted, and shares them all out. Adds to the refusals of Whole.
std::vector<Group> formGroups(const Plan &Chosen, llvm::ArrayRef<Edit> Drafted, Program &Whole);

} // namespace texmod
