// Finds the arms of a unit that must be parsed.
#pragma once

#include "model/Unit.h"
#include "model/Watchlist.h"

namespace texmod {

/// Arms that one parse should take together. The second, if any, is where a macro of the first is used.
using Goal = std::vector<ArmRef>;

struct Goals {
  /// With nothing at stake, a goal is only worth a try, and the fallback covers its text otherwise.
  std::map<Goal, std::optional<Stake>> All;
  FileSet Files;           ///< Those that hold a word of the watchlist.
  FileSet TypeFiles;       ///< Those that define a type or a constant that it depends on.
  llvm::StringSet<> Names; ///< The names of the watchlist, and the macros that stand for them.
};

/// Both those that a parse of Subject has reached and those that none has.
Goals goalsOf(const Unit &Subject, const Watchlist &Words);

/// Whether the parse has lost something of a texture, or hit an #error.
bool isCostly(const Doubt &Cost);

} // namespace texmod
