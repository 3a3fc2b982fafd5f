// What the parses of all units read, taken together.
#pragma once

#include "model/Unit.h"

namespace texmod {

class Coverage {
public:
  /// Units must outlive it.
  explicit Coverage(const Table<Unit> &Units);

  /// Whether the word at At reached the parser in some parse.
  bool wasSeen(Place At) const { return holds(Seen, At); }
  /// The same, leaving out the parses that stand for CUDA 11.
  bool wasSeenToday(Place At) const { return holds(SeenToday, At); }
  /// The same, leaving out the derived configurations.
  bool wasSeenAsGiven(Place At) const { return holds(SeenAsGiven, At); }
  /// Whether some parse knows what the word at At means.
  bool isAccounted(Place At) const { return holds(Accounted, At); }
  /// Whether the word at At is in code that the user builds, and an error swallowed it in every parse.
  bool isLost(Place At) const { return wasSeenAsGiven(At) && !isAccounted(At); }

  /// The parses that expanded the macro defined at Name, and how often each did.
  llvm::ArrayRef<std::pair<ParseId, unsigned>> expansions(Place Name) const;

  /// The units that may read each file.
  const FileMap<std::set<UnitId>> &readers() const { return Readers; }
  const std::set<UnitId> &readersOf(const SourceFile *File) const;
  bool shareUnit(const SourceFile *A, const SourceFile *B) const;

private:
  using Offsets = llvm::DenseMap<const SourceFile *, llvm::BitVector>;
  static bool holds(const Offsets &Marks, Place At);

  Offsets Seen, SeenToday, SeenAsGiven, Accounted;
  std::map<Place, std::vector<std::pair<ParseId, unsigned>>> Expansions;
  FileMap<std::set<UnitId>> Readers;
};

} // namespace texmod
