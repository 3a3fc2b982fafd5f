// One kind of change to a tree. The driver knows no more of a migration than this.
#pragma once

#include "model/Coverage.h"
#include "model/Policy.h"
#include "model/Route.h"
#include "model/Watchlist.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace texmod {

class TokenLog;

/// All that is known of a tree.
struct Evidence {
  const Table<Unit> &Units;
  llvm::ArrayRef<const SourceFile *> Sources;      ///< The given files, whether a unit reads them or not.
  llvm::ArrayRef<const SourceFile *> Scripts = {}; ///< The given build files and scripts.
  /// Whether the path of some source in the repository ends in this name.
  llvm::function_ref<bool(llvm::StringRef Name)> TreeHas = {};
  Coverage Read{Units};
};

struct Proposal {
  /// The edits of files that must change together are the fix of one finding.
  std::vector<Finding> Findings;
  std::vector<TextureOutcome> Textures;
  /// Files that no fix may touch, because a texture in them is not migrated.
  FileSet LeftAlone;
  /// The units that no longer need the texture and surface references.
  std::set<UnitId> Migrated;
};

/// Something that the second parse found wrong with the edits.
struct Fault {
  UnitId In;
  Cause Why;
};

class Migration {
public:
  virtual ~Migration() = default;

  /// How many of the units that read a file must be parsed.
  enum class Readers { None, One, All };
  virtual Readers needsParse(const SourceFile &File) const = 0;

  /// Adds to the facts of a parse while its AST lives. Called from several threads.
  virtual void inspect(clang::ASTContext & /*Context*/, TokenLog & /*Log*/, Facts & /*Out*/) const {}

  /// Adds what makes an arm of Subject matter, going by its parses so far.
  virtual void watch(const Unit & /*Subject*/, Watchlist & /*Words*/) const {}

  /// Adds its findings to those of the migrations before it.
  virtual void propose(const Evidence &Known, Proposal &Out) = 0;

  /// Makes the next proposal more cautious, given the faults of one unit. False if it has no part in them, or no
  /// other edit to offer. Then the driver withholds whole fixes.
  virtual bool stepDown(llvm::ArrayRef<Fault> /*Faults*/) { return false; }
};

using Migrations = std::vector<std::unique_ptr<Migration>>;

/// Those that Rules switches on, in the order in which they propose. Rules must outlive them.
Migrations migrationsFor(const Policy &Rules);

} // namespace texmod
