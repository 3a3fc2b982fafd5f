#include "source/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace texmod {

bool isUnder(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Folder) {
  std::string Up;
  for (; !isUnder(Path, Folder); Folder = path::parent_path(Folder))
    Up += "../";
  return Up + Path.drop_front(Folder.size()).ltrim('/').str();
}

std::string pathFrom(StringRef Folder, StringRef Path) {
  SmallString<256> Result(path::is_absolute(Path) ? "" : Folder);
  path::append(Result, Path);
  path::remove_dots(Result);
  return Result.str().str();
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  if (sys::fs::real_path(Path, Real)) {
    Real = Path;
    (void)sys::fs::make_absolute(Real);
    path::remove_dots(Real, true);
  }
  return Real.str().str();
}

} // namespace texmod
