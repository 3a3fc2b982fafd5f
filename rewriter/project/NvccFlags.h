// Reads the command lines of nvcc, and of the compilers that drive or replace it.
#pragma once

#include "source/Llvm.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace texmod {

/// The flags that change what a unit means. Paths are absolute.
struct CompileFlags {
  std::vector<std::string> IncludeFolders, SystemFolders, ForcedIncludes;
  std::vector<std::string> Macros; ///< -DNAME=VALUE and -UNAME, in order.
  std::string Standard;            ///< Such as "c++14"; empty for the default.
  std::string Language;            ///< "cu" or "c++", if -x gave one.
  bool IsRdc = false;
  std::vector<unsigned> Architectures;   ///< Such as 35 for sm_35.
  std::vector<std::string> Targets;      ///< The same with their suffixes, such as "90a".
  std::vector<std::string> NvccOnly;     ///< Switches that nvcc needs and Clang has no use for.
  std::string HostCompiler;              ///< A name, a program or its folder; empty for nvcc's default.
  std::vector<std::string> HostFlags;    ///< Those that decide what it accepts, such as -mavx; none writes a file.
  std::vector<std::string> Warnings;     ///< Such as -Wshadow and -Werror.
  std::vector<std::string> MissingFiles; ///< Option files that do not exist, so that flags may be lacking.

  /// The preprocessor's flags, as Clang takes them.
  std::vector<std::string> forClang() const;
  /// The flags that a parse depends on, as nvcc takes them.
  std::vector<std::string> forNvcc() const;
};

/// Adds Arguments, which name paths from Folder, to Flags. Option files are read from Files.
/// If Arguments start with a compiler, they are read by its rules, and otherwise by nvcc's.
llvm::Error readFlags(llvm::ArrayRef<std::string> Arguments, llvm::StringRef Folder, llvm::vfs::FileSystem &Files,
                      CompileFlags &Flags);

/// Whether the command line Text has a path whose backslashes a POSIX shell would drop, as in `-I..\include`.
bool isWindowsLine(llvm::StringRef Text);

/// Text split as a shell would, or as Windows would if it is a line for that.
std::vector<std::string> splitWords(llvm::StringRef Text);

} // namespace texmod
