#include "source/SourceFile.h"

#include "source/Outline.h"
#include "source/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

bool Place::operator<(const Place &Other) const {
  if (File == Other.File)
    return Offset < Other.Offset;
  return !File || (Other.File && File->path() < Other.File->path());
}

StringRef Span::text() const { return File->bytes().slice(Begin, End); }

SourceFile::SourceFile(std::string Path, std::string Bytes, bool Editable)
    : Path(std::move(Path)), Bytes(std::move(Bytes)), Editable(Editable) {
  const ArrayRef<char> Raw(this->Bytes.data(), this->Bytes.size());
  if (std::string Text; hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text)) {
    this->Bytes = std::move(Text);
    this->Editable = false;
    Utf16 = true;
  }
}

SourceFile::~SourceFile() = default;

const Outline &SourceFile::outline() const {
  std::call_once(Outlined, [this] { Structure = std::make_unique<Outline>(*this); });
  return *Structure;
}

ArrayRef<int> SourceFile::mentions(StringRef Word) const {
  return holdsWord(Word) ? outline().mentions(Word) : ArrayRef<int>();
}

ArrayRef<unsigned> SourceFile::nolintMarks() const {
  std::call_once(Marked, [&] {
    for (size_t At = bytes().find("NOLINT"); At != StringRef::npos; At = bytes().find("NOLINT", At + 1))
      NolintMarks.push_back(At);
  });
  return NolintMarks;
}

bool SourceFile::holdsWord(StringRef Word) const {
  std::call_once(Indexed, [this] {
    auto IsPart = [](char Byte) { return isAlnum(Byte) || Byte == '_' || Byte == '$'; };
    for (StringRef Rest = bytes().drop_until(IsPart); !Rest.empty(); Rest = Rest.drop_until(IsPart)) {
      StringRef Next = Rest.take_while(IsPart);
      if (!isDigit(Next.front()))
        Vocabulary.insert(Next);
      Rest = Rest.drop_front(Next.size());
    }
  });
  return isASCII(Word) ? Vocabulary.contains(Word) : bytes().contains(Word);
}

unsigned SourceFile::lineOf(unsigned Offset) const {
  std::call_once(Counted, [this] {
    for (unsigned Start = 0; Start < Bytes.size(); Start = lineEnd(Start))
      LineStarts.push_back(Start);
  });
  return std::max<unsigned>(1, upper_bound(LineStarts, Offset) - LineStarts.begin());
}

unsigned SourceFile::lineStart(unsigned Offset) const {
  size_t Break = bytes().take_front(Offset).rfind('\n');
  if (Break != StringRef::npos)
    return Break + 1;
  return Offset >= textStart() ? textStart() : 0;
}

unsigned SourceFile::lineEnd(unsigned Offset) const {
  size_t Break = bytes().find('\n', Offset);
  return Break == StringRef::npos ? Bytes.size() : Break + 1;
}

StringRef SourceFile::lineAt(unsigned Offset) const {
  return bytes().slice(lineStart(Offset), lineEnd(Offset)).rtrim("\r\n");
}

StringRef SourceFile::newlineAt(unsigned Offset) const {
  StringRef UpToBreak = bytes().take_front(lineEnd(Offset));
  return UpToBreak.take_front(UpToBreak.rfind('\n') + 1).ends_with("\r\n") ? "\r\n" : "\n";
}

Expected<const SourceFile *> SourceSet::read(StringRef Path) {
  std::lock_guard<std::mutex> Guard(Lock);
  if (const SourceFile *Known = ByGivenPath.lookup(Path))
    return Known;
  SmallString<256> Real;
  uint64_t Size = 0;
  if (std::error_code Code = sys::fs::real_path(Path, Real))
    return failure("cannot read '" + Path + "': " + Code.message());
  std::unique_ptr<SourceFile> &File = ByRealPath[Real];
  if (!File) {
    if (!sys::fs::is_regular_file(Real))
      return failure("cannot read '" + Path + "': not a regular file");
    if (!sys::fs::file_size(Real, Size) && Size > MaxFileSize)
      return failure("'" + Path + "' is larger than " + Twine(MaxFileSize >> 20) + " MiB; leave it out with --exclude");
    auto Buffer = MemoryBuffer::getFile(Real);
    if (!Buffer)
      return failure("cannot read '" + Path + "': " + Buffer.getError().message());
    File = std::make_unique<SourceFile>(Real.str().str(), (*Buffer)->getBuffer().str(), MayEdit(Real));
  }
  return ByGivenPath[Path] = File.get();
}

const SourceFile *SourceSet::tryRead(StringRef Path) { return expectedToOptional(read(Path)).value_or(nullptr); }

const SourceFile *SourceSet::tryReadHeader(StringRef Path) {
  if (sys::fs::exists(Path))
    return tryRead(Path);
  for (StringRef Suffix : TemplateSuffixes)
    if (const std::string Template = (Path + Suffix).str(); sys::path::has_extension(Path) && sys::fs::exists(Template))
      return tryRead(Template);
  return nullptr;
}

} // namespace texmod
