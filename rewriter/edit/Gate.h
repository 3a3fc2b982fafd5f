// The one way for an edit to reach a file.
#pragma once

#include "edit/Apply.h"
#include "source/SourceFile.h"

namespace texmod {

/// Holds edits that can all be made together.
class Gate {
public:
  /// Takes Fix whole, or else nothing of it, and then tells why. An edit that it holds already is no obstacle.
  Cause admit(llvm::ArrayRef<Edit> Fix);
  /// For each file that changes, its normalized edits.
  FileMap<std::vector<Edit>> edits() const;

private:
  FileMap<std::set<Edit, InTextOrder>> Admitted;
};

} // namespace texmod
