// The files of one run, each read once however many paths lead to it.
#pragma once

#include "source/Place.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace texmod {

class Outline;

/// A file's bytes as they were read. Safe to share between threads.
class SourceFile {
public:
  SourceFile(std::string Path, std::string Bytes, bool Editable);
  ~SourceFile();

  const std::string &path() const { return Path; }
  llvm::StringRef bytes() const { return Bytes; }
  bool isEditable() const { return Editable; }

  /// The tokens and their structure, made on first use.
  const Outline &outline() const;

  /// As Outline::mentions(), but it makes no outline for a file that lacks Word.
  llvm::ArrayRef<int> mentions(llvm::StringRef Word) const;

  /// The offset past a byte order mark, or 0.
  unsigned textStart() const { return bytes().starts_with("\xEF\xBB\xBF") ? 3 : 0; }
  /// Both count from 1; the column counts bytes.
  unsigned lineOf(unsigned Offset) const;
  unsigned columnOf(unsigned Offset) const { return Offset - lineStart(Offset) + 1; }
  /// Where the line's text starts, which is after a byte order mark.
  unsigned lineStart(unsigned Offset) const;
  /// The offset just past the line's terminator.
  unsigned lineEnd(unsigned Offset) const;
  /// The line without its terminator.
  llvm::StringRef lineAt(unsigned Offset) const;
  /// The line terminator in use at Offset.
  llvm::StringRef newlineAt(unsigned Offset) const;

private:
  std::string Path, Bytes;
  bool Editable;
  mutable std::once_flag Outlined, Counted;
  mutable std::unique_ptr<Outline> Structure;
  mutable std::vector<unsigned> LineStarts;
};

struct ByPath {
  bool operator()(const SourceFile *A, const SourceFile *B) const { return A != B && A->path() < B->path(); }
};

/// Offsets are 32 bits wide and a file is held in memory whole, with its tokens.
constexpr size_t MaxFileSize = size_t(64) << 20;

class SourceSet {
public:
  /// MayEdit is given real paths.
  explicit SourceSet(std::function<bool(llvm::StringRef)> MayEdit) : MayEdit(std::move(MayEdit)) {}

  llvm::Expected<const SourceFile *> read(llvm::StringRef Path);
  /// As read(), but null if the file cannot be read.
  const SourceFile *tryRead(llvm::StringRef Path);

private:
  std::function<bool(llvm::StringRef)> MayEdit;
  std::mutex Lock;
  llvm::StringMap<const SourceFile *> ByGivenPath;
  llvm::StringMap<std::unique_ptr<SourceFile>> ByRealPath;
};

/// An error whose whole content is Message.
inline llvm::Error failure(const llvm::Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace texmod
