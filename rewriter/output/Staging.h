// The files that hold new content until it is renamed into place, and what becomes of them if the run is killed.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace texmod {

/// A new name for a staged file, `.texmod-N`. N holds a checksum, so that no other file is taken for one.
std::string stagingName();

/// While it lives, the staged files in Folder and below belong to a live run. The system ends it with the process.
class StagingClaim {
public:
  explicit StagingClaim(const std::string &Folder);
  ~StagingClaim();
  StagingClaim(const StagingClaim &) = delete;
  StagingClaim &operator=(const StagingClaim &) = delete;

private:
  int Descriptor;
};

/// Removes the staged files in Folder that no live run claims.
void clearAbandoned(llvm::StringRef Folder);

} // namespace texmod
