// What Clang reads before a unit, so that it takes it as nvcc or the host compiler would. It is precompiled once.
#pragma once

#include "frontend/Invocation.h"

namespace texmod {

/// The library headers that take most of the time of a parse, the slowest first.
constexpr llvm::StringLiteral CostlyHeaders[] = {
    "thrust/sort.h", "thrust/device_vector.h", "thrust/device_ptr.h", "thrust/tuple.h", "iostream", "string"};

struct Prelude {
  std::string Standard = "gnu++17";
  bool IsForNvcc = true;   ///< Otherwise it is plain C++, with no more of the toolkit than its C API.
  bool HasBodies = false;  ///< Otherwise it keeps only those that a type or a constant may depend on.
  llvm::StringRef Library; ///< One of CostlyHeaders that the unit is certain to include, if there is one.

  bool operator<(const Prelude &Other) const {
    return std::tie(Standard, IsForNvcc, HasBodies, Library) <
           std::tie(Other.Standard, Other.IsForNvcc, Other.HasBodies, Other.Library);
  }
};

/// Safe to use from several threads.
class PreludeCache {
public:
  explicit PreludeCache(std::vector<std::string> ToolkitFlags) : ToolkitFlags(std::move(ToolkitFlags)) {}

  /// An invocation that has read Kind, and lacks only the unit with its flags.
  Invocation start(const Prelude &Kind);

private:
  /// The path of the precompiled form of Plain's prelude; empty if none could be stored.
  std::string precompile(Invocation Plain, bool HasBodies) const;

  std::vector<std::string> ToolkitFlags;
  std::mutex Lock;
  std::map<Prelude, std::string> Precompiled;
};

} // namespace texmod
