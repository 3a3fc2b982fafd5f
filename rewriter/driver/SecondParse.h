// Parses the edited units in memory, in each configuration that they were planned in.
#pragma once

#include "driver/Parser.h"

namespace texmod {

class SecondParse {
public:
  explicit SecondParse(Parser &Clang) : Clang(Clang) {}

  /// What is wrong with Edits, for each unit that has a fault. A unit whose text is as at the last call is not parsed.
  std::vector<std::vector<Fault>> check(const Table<Unit> &Units, const FileMap<std::vector<Edit>> &Edits,
                                        const std::set<UnitId> &Migrated);

private:
  struct Verdict {
    llvm::hash_code Text = {};
    std::vector<Fault> Faults;
  };
  Parser &Clang;
  std::map<UnitId, Verdict> Verdicts;
};

} // namespace texmod
