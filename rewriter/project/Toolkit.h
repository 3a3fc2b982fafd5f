// Finding the CUDA Toolkit.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace texmod {

/// The oldest GPU that CUDA 13 compiles for, as in sm_75.
constexpr unsigned OldestArchitecture = 75;

struct Toolkit {
  std::string Root;
  std::vector<std::string> IncludeFolders;
  std::string Nvcc;     ///< Empty if only the headers are there.
  unsigned Version = 0; ///< As CUDART_VERSION.

  /// The oldest GPU that migrated code is built for. With CUDA 11, the code is taken to be meant for the latest
  /// toolkit.
  unsigned oldestArchitecture() const { return Version / 1000 == 12 ? 50 : OldestArchitecture; }
  /// What Clang needs to find the headers.
  std::vector<std::string> flags() const;
};

/// The toolkit at Root. If that is empty: the one of the nvcc on PATH, then CUDA_PATH, CUDA_HOME,
/// CONDA_PREFIX and the usual folders.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef Root);

} // namespace texmod
