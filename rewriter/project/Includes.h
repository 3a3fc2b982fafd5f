// Follows #include lines without parsing, and works out the include folders that a tree needs.
#pragma once

#include "project/NvccFlags.h"
#include "project/Toolkit.h"
#include "project/Tree.h"

#include <map>
#include <set>

namespace texmod {

class IncludeGraph {
public:
  IncludeGraph(const Tree &Files, const Toolkit &Cuda, SourceSet &Sources);

  /// Main and what it includes, in any branch, other than system headers. For a header that Flags does not
  /// lead to, the nearest file of that name in the tree is taken, and its folder is added to Flags.
  std::set<const SourceFile *, ByPath> closure(const SourceFile &Main, llvm::StringRef Path, CompileFlags &Flags);

private:
  struct Line {
    llvm::StringRef Name;
    bool IsQuoted;
  };
  const std::vector<Line> &lines(const SourceFile &File);
  const SourceFile *find(llvm::StringRef Folder, llvm::StringRef Name);
  bool isSystemHeader(const Line &Include, const CompileFlags &Flags);
  std::string inferFolder(llvm::StringRef Name, llvm::StringRef From) const;

  const Toolkit &Cuda;
  SourceSet &Sources;
  llvm::StringMap<std::vector<llvm::StringRef>> ByName;
  std::map<const SourceFile *, std::vector<Line>> Lines;
  llvm::StringMap<const SourceFile *> Found;
  llvm::StringMap<bool> Exists;
};

} // namespace texmod
