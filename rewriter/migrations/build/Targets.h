// Finds the lists of GPU architectures in a build file, however they are spelled.
#pragma once

#include "migrations/build/BuildFile.h"

#include "llvm/ADT/StringSet.h"

namespace texmod::build {

/// One architecture in a list.
struct Target {
  enum Spelling {
    Gencode, ///< `-gencode arch=compute_35,code=sm_35`
    Pair,    ///< `compute_35,sm_35`, in Visual Studio.
    Name,    ///< `sm_35` or `compute_35`
    Number,  ///< `35`, `3.5`, `35-real` or `3.5+PTX`
  };
  Spelling Is;
  llvm::StringRef Text;
  unsigned Newest; ///< As in sm_35.
  bool HasPtx;
  /// Of a Gencode: `compute_35`, and the list after `code=` without any brackets or quotes.
  llvm::StringRef Arch = {}, Codes = {};
};

struct TargetList {
  std::vector<Target> Items;
  llvm::StringRef Owner = {}; ///< The variable or the flag that it is the value of.
};

/// The variables that the files put after `sm_` or `compute_`, and those whose values they take.
llvm::StringSet<> architectureVariables(llvm::ArrayRef<const BuildFile *> Files);
/// A bare number counts only as the value of one of Variables, or of a variable whose name tells.
std::vector<TargetList> targetsIn(const BuildFile &File, const llvm::StringSet<> &Variables);

/// A reference to a variable in any dialect. Its second group is the name.
constexpr llvm::StringLiteral VariableReference = R"((\$\$?[({]?|@)([A-Za-z_][A-Za-z_0-9]*)[)}@]?)";

} // namespace texmod::build
