// Decides which units to parse and in which configurations, and parses them.
#pragma once

#include "driver/Explorer.h"
#include "driver/Parser.h"

namespace texmod {

class Survey {
public:
  /// All must outlive it.
  Survey(Project &Sources, const Migrations &Wanted, Parser &Clang) : Sources(Sources), Wanted(Wanted), Clang(Clang) {}

  /// Makes a unit for each of the project's, and parses those that can matter.
  void addGivenUnits();
  /// Adds, to the project too, the given headers that matter and that no unit reached.
  llvm::Error addOrphans();
  /// Adds, to the project too, the files elsewhere in its tree that name something which may change.
  llvm::Error addOutsiders();
  /// Parses enough of the other given units that each way of reading the files of Edited has a parse.
  /// Returns whether there were any.
  bool parseReadersOf(const FileSet &Edited);

  Table<Unit> Units; ///< With the same ids as the project's.

private:
  using Readers = Migration::Readers;
  Readers needsParse(const SourceFile *File);
  Readers needsParse(const FileSet &Files);
  Unit makeUnit(const UnitSpec &Spec);
  void parseUnlessRepeated(std::vector<UnitId> Pending);
  void parse(llvm::ArrayRef<UnitId> Chosen);
  void explore(llvm::ArrayRef<UnitId> Chosen);
  void updateGoals(UnitId Id);
  std::vector<UnitId> standIns(UnitId Id) const;
  llvm::StringSet<> watchedNames() const;

  Project &Sources;
  const Migrations &Wanted;
  Parser &Clang;
  std::map<UnitId, Explorer> Explorers; ///< Of the units that have been given to Clang.
  llvm::DenseMap<const SourceFile *, Readers> Needs;
};

} // namespace texmod
