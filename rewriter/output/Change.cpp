#include "output/Change.h"

#include "edit/Apply.h"
#include "source/Resources.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace texmod {

std::string Change::newBytes() const { return applyEdits(Old ? Old->bytes() : "", Edits); }

Expected<std::vector<Change>> shimChanges(ShimPart Part, StringRef Folder, SourceSet &Sources) {
  std::vector<Change> Changes;
  for (const Resource &Header : shimHeaders()) {
    if (Part != ShimPart::Whole && Header.Name != headerOf(Part))
      continue;
    const std::string Path = (Folder + "/" + Header.Name).str();
    const SourceFile *Old = Sources.tryRead(Path);
    if (Old ? !isShimHeader(*Old) : sys::fs::exists(Path))
      return failure("'" + Path + "' is in the way of the shim; choose another folder with --shim-dir");
    if (!Old || Old->bytes() != Header.Bytes)
      Changes.push_back(
          {Old ? Old->path() : Path, Old, {{{Old, 0, Old ? unsigned(Old->bytes().size()) : 0}, Header.Bytes.str()}}});
  }
  return Changes;
}

} // namespace texmod
