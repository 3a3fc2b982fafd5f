#include "output/Change.h"

#include "edit/Apply.h"
#include "source/Resources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;

namespace texmod {

std::string Change::newBytes() const { return applyEdits(Old ? Old->bytes() : "", Edits); }

void Change::keepTime(const std::string &Written) const {
  const bool IsOfAutotools = is_contained({"configure", "configure.in", "Makefile.in"}, sys::path::filename(Path)) ||
                             is_contained({".ac", ".am", ".m4"}, sys::path::extension(Path));
  std::error_code Ignored;
  if (Old && IsOfAutotools)
    std::filesystem::last_write_time(Written, std::filesystem::last_write_time(Path, Ignored), Ignored);
}

Expected<std::vector<Change>> shimChanges(ArrayRef<ShimPart> Parts, StringRef Folder, SourceSet &Sources) {
  std::map<StringRef, Resource> Headers;
  for (ShimPart Part : Parts)
    for (const Resource &Header : shimHeaders(headerOf(Part)))
      Headers.emplace(Header.Name, Header);
  // No migrated code includes this one, but people's own code may.
  for (const Resource &Header :
       is_contained(Parts, ShimPart::Whole) ? shimHeaders("create.h") : std::vector<Resource>())
    Headers.emplace(Header.Name, Header);
  std::vector<Change> Changes;
  for (const Resource &Header : make_second_range(Headers)) {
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
