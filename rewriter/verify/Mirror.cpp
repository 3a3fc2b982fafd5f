#include "verify/Mirror.h"

#include "source/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace texmod {

Error createFile(const std::string &Path, StringRef Bytes) {
  std::error_code Code;
  raw_fd_ostream Out(Path, Code, fs::CD_CreateNew);
  if (!Code) {
    Out << Bytes;
    Out.close();
    Code = Out.error();
    Out.clear_error();
  }
  return Code ? createFileError(Path, Code) : Error::success();
}

Error mirror(ArrayRef<Change> Changes, ArrayRef<StringRef> Sources, StringRef Root) {
  std::set<std::string> Folders; // A folder sorts before those inside it.
  auto AddFoldersOf = [&](StringRef Path) {
    do
      Path = sys::path::parent_path(Path);
    while (!Path.empty() && Folders.insert(Path.str()).second);
  };
  for_each(Sources, AddFoldersOf);
  for (const Change &File : Changes)
    AddFoldersOf(File.Path);
  for (const std::string &Folder : Folders)
    if (const std::error_code Code = fs::create_directory(Root + Folder))
      return createFileError(Root + Folder, Code);
  for (const Change &File : Changes)
    if (Error Failed = createFile((Root + File.Path).str(), File.newBytes()))
      return Failed;

  for (const std::string &Folder : Folders) {
    std::error_code Unlisted; // The folder may be new, or closed to the user.
    for (fs::directory_iterator Item(Folder, Unlisted, /*follow_symlinks=*/false), End; !Unlisted && Item != End;
         Item.increment(Unlisted)) {
      const std::string &Path = Item->path();
      const std::string Target = fs::is_symlink_file(Path) ? Root.str() + realPath(Path) : Path;
      if (const std::error_code Code = fs::create_link(Target, Root + Path); Code && Code != std::errc::file_exists)
        return createFileError(Root + Path, Code);
    }
  }
  return Error::success();
}

} // namespace texmod
