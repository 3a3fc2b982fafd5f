// The files of one run, each read once however many paths lead to it.
#pragma once

#include "source/Place.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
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
  /// Whether the file is saved as UTF-16. Then bytes() holds its text as UTF-8, and it cannot be edited.
  bool isUtf16() const { return Utf16; }

  /// The tokens and their structure, made on first use.
  const Outline &outline() const;

  /// As Outline::mentions(), but it makes no outline for a file that lacks Word.
  llvm::ArrayRef<int> mentions(llvm::StringRef Word) const;

  /// Whether the bytes hold Word as a whole word, be it in a comment or a string. It makes no outline.
  bool holdsWord(llvm::StringRef Word) const;

  /// The offset of each "NOLINT" in the bytes.
  llvm::ArrayRef<unsigned> nolintMarks() const;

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
  bool Editable, Utf16 = false;
  mutable std::once_flag Outlined, Counted, Indexed, Marked;
  mutable llvm::DenseSet<llvm::StringRef> Vocabulary;
  mutable std::unique_ptr<Outline> Structure;
  mutable std::vector<unsigned> LineStarts, NolintMarks;
};

struct ByPath {
  bool operator()(const SourceFile *A, const SourceFile *B) const { return A != B && A->path() < B->path(); }
};

using FileSet = std::set<const SourceFile *, ByPath>;
template <class Value> using FileMap = std::map<const SourceFile *, Value, ByPath>;

/// The file at a path; null if it cannot be read.
using FileReader = std::function<const SourceFile *(llvm::StringRef Path)>;

/// Offsets are 32 bits wide and a file is held in memory whole, with its tokens.
constexpr size_t MaxFileSize = size_t(64) << 20;

class SourceSet {
public:
  /// MayEdit is given real paths.
  explicit SourceSet(std::function<bool(llvm::StringRef)> MayEdit) : MayEdit(std::move(MayEdit)) {}

  llvm::Expected<const SourceFile *> read(llvm::StringRef Path);
  /// As read(), but null if the file cannot be read.
  const SourceFile *tryRead(llvm::StringRef Path);
  /// As tryRead() but, if there is no such header, the template beside it that the build would make it from.
  const SourceFile *tryReadHeader(llvm::StringRef Path);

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
