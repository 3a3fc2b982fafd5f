#include "output/Change.h"

#include "output/Staging.h"
#include "source/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <csignal>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace texmod {

namespace {

/// Holds back the signals that stop a program, so that an interrupt finds the tree whole.
class Uninterrupted {
public:
  Uninterrupted() {
    sigset_t Held;
    sigemptyset(&Held);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      sigaddset(&Held, Signal);
    pthread_sigmask(SIG_BLOCK, &Held, &Before);
    std::signal(SIGXFSZ, SIG_IGN); // A size limit then shows as a failed write.
  }
  ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }
  Uninterrupted(const Uninterrupted &) = delete;
  Uninterrupted &operator=(const Uninterrupted &) = delete;

private:
  sigset_t Before = {};
};

/// Writes each new content beside its file first; only renames are left to do once all of that has worked.
class Transaction {
public:
  Transaction() = default;
  Transaction(const Transaction &) = delete;
  Transaction &operator=(const Transaction &) = delete;
  ~Transaction() {
    for (const std::string &Path : reverse(Scratch))
      (void)fs::remove(Path); // A folder goes only if it is empty.
  }

  Error commit(ArrayRef<Change> Changes) {
    std::vector<std::string> New(Changes.size()), Old(Changes.size());
    for (auto [Index, File] : enumerate(Changes)) {
      std::error_code Code = makeFolder(sys::path::parent_path(File.Path));
      Code = Code ? Code : stage(File, File.newBytes(), New[Index]);
      Code = Code || !File.Old ? Code : stage(File, File.Old->bytes(), Old[Index]);
      if (Code)
        return failure("cannot write '" + File.Path + "': " + Code.message());
    }
    for (const Change &File : Changes)
      if (Error Failed = checkUntouched(File))
        return Failed;
    for (auto [Index, File] : enumerate(Changes))
      if (std::error_code Code = fs::rename(New[Index], File.Path)) {
        for (size_t Done = 0; Done < Index; ++Done)
          (void)(Changes[Done].Old ? fs::rename(Old[Done], Changes[Done].Path) : fs::remove(Changes[Done].Path));
        return failure("cannot replace '" + File.Path + "': " + Code.message());
      }
    return Error::success();
  }

private:
  std::error_code makeFolder(StringRef Folder) {
    if (fs::exists(Folder))
      return {};
    if (std::error_code Code = makeFolder(sys::path::parent_path(Folder)))
      return Code;
    Scratch.push_back(Folder.str());
    return fs::create_directory(Folder, true, fs::all_all);
  }

  std::error_code stage(const Change &File, StringRef Bytes, std::string &Staged) {
    int Descriptor = -1;
    std::error_code Code = std::make_error_code(std::errc::file_exists);
    // createUniqueFile would also replace each `%` in the user's folder names.
    while (Code == std::errc::file_exists) {
      Staged = (sys::path::parent_path(File.Path) + "/" + stagingName()).str();
      Code = fs::openFileForWrite(Staged, Descriptor, fs::CD_CreateNew);
    }
    if (Code)
      return Code;
    Scratch.push_back(Staged);
    raw_fd_ostream Out(Descriptor, true);
    if (fs::file_status Status; File.Old && !fs::status(File.Path, Status)) {
      (void)fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup()); // Not everyone may.
      Code = fs::setPermissions(Descriptor, Status.permissions());
    }
    Out << Bytes;
    Out.close();
    Code = Code ? Code : Out.error();
    Out.clear_error();
    File.keepTime(Staged);
    return Code;
  }

  static Error checkUntouched(const Change &File) {
    if (!File.Old)
      return Error::success();
    auto Now = MemoryBuffer::getFile(File.Path);
    if (!Now || (*Now)->getBuffer() != File.Old->bytes())
      return failure("'" + File.Path + "' changed after it was read; run again");
    const ErrorOr<fs::perms> Mode = fs::getPermissions(File.Path);
    if (!Mode || !(*Mode & fs::all_write) || !fs::can_write(File.Path))
      return failure("'" + File.Path + "' is read-only");
    return Error::success();
  }

  std::vector<std::string> Scratch;
};

} // namespace

/// The deepest folder that exists and holds all of Changes.
static std::string commonFolder(ArrayRef<Change> Changes) {
  StringRef Folder = sys::path::parent_path(Changes.front().Path);
  while (!fs::exists(Folder) || !all_of(Changes, [&](const Change &File) { return isUnder(File.Path, Folder); }))
    Folder = sys::path::parent_path(Folder);
  return Folder.str();
}

Error writeChanges(ArrayRef<Change> Changes) {
  if (Changes.empty())
    return Error::success();
  const StagingClaim Claim(commonFolder(Changes));
  const Uninterrupted Shield;
  if (Error Failed = Transaction().commit(Changes))
    return failure(toString(std::move(Failed)) + "; no file was changed");
  return Error::success();
}

} // namespace texmod
