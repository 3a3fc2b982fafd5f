// The units of a tree, each with the flags to read it by.
#pragma once

#include "model/Unit.h"
#include "project/Database.h"
#include "project/Includes.h"

namespace texmod {

struct UnitSpec {
  const SourceFile *Main = nullptr;
  std::string Path;
  FileKind Kind = FileKind::Cuda;
  Unit::Role Is = Unit::Given;
  std::vector<CompileFlags> Configurations; ///< Those of the build first, then those of --config.
  std::set<const SourceFile *, ByPath> Closure;
};

class Project {
public:
  static llvm::Expected<std::unique_ptr<Project>> load(const Options &Asked);

  /// A header or fragment, read as if it were a unit.
  llvm::Expected<UnitSpec> orphan(const SourceFile &File);

  /// A note for each source of flags that was of no use.
  std::vector<Finding> notesOnFlags() const;

  std::unique_ptr<Tree> Files;
  std::unique_ptr<SourceSet> Sources;
  Toolkit Cuda;
  std::vector<const SourceFile *> GivenSources, BuildFiles;
  std::vector<UnitSpec> Units;
  const SourceFile *Database = nullptr;
  std::string ShimFolder; ///< Where a copy of the shim is, or goes.

private:
  explicit Project(const Options &Asked) : Asked(Asked) {}
  llvm::Error readDatabase();
  llvm::Error findUnits();
  llvm::Expected<UnitSpec> specify(const SourceFile &Main, const Tree::Entry &Entry);

  const Options &Asked;
  std::unique_ptr<IncludeGraph> Graph;
  std::map<const SourceFile *, std::vector<BuildCommand>> Commands;
};

} // namespace texmod
