#include "output/Staging.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace texmod {

constexpr StringLiteral Prefix = ".texmod-";

static std::string nameFor(uint32_t Serial) {
  const uint32_t Checksum = xxh3_64bits((Prefix + Twine(Serial)).str());
  return (Prefix + Twine(uint64_t(Checksum) << 32 | Serial)).str();
}

std::string stagingName() { return nameFor(sys::Process::GetRandomNumber()); }

static bool isStagingName(StringRef Name) {
  uint64_t Number = 0;
  return Name.starts_with(Prefix) && to_integer(Name.substr(Prefix.size()), Number, 10) && Name == nameFor(Number);
}

// A claim is a read lock on the folder. Nobody can hold a write lock on one, so it never has to wait.
StagingClaim::StagingClaim(const std::string &Folder) : Descriptor(open(Folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct flock Lock = {F_RDLCK, SEEK_SET};
  fcntl(Descriptor, F_OFD_SETLK, &Lock); // Where locks fail, so does the test for one, and nothing is cleared.
}

StagingClaim::~StagingClaim() { close(Descriptor); }

static bool mayBeClaimed(StringRef Folder) {
  bool MayBe = false;
  for (; !Folder.empty() && !MayBe; Folder = path::parent_path(Folder)) {
    const int Descriptor = open(Folder.str().c_str(), O_RDONLY | O_CLOEXEC);
    if (Descriptor < 0)
      continue;
    struct flock Lock = {F_WRLCK, SEEK_SET};
    MayBe = fcntl(Descriptor, F_OFD_GETLK, &Lock) != 0 || Lock.l_type != F_UNLCK;
    close(Descriptor);
  }
  return MayBe;
}

void clearAbandoned(StringRef Folder) {
  std::vector<std::string> Staged;
  std::error_code Code;
  for (fs::directory_iterator Item(Folder, Code, /*follow_symlinks=*/false), End; !Code && Item != End;
       Item.increment(Code))
    if (isStagingName(path::filename(Item->path())))
      Staged.push_back(Item->path());
  // A run claims before it stages, so the owner of a listed file shows in a test that comes after the listing.
  if (!Staged.empty() && !mayBeClaimed(Folder))
    for (const std::string &Path : Staged)
      (void)fs::remove(Path);
}

} // namespace texmod
