// Positions in source files, as byte offsets.
#pragma once

#include "source/Llvm.h"

namespace texmod {

class SourceFile;

struct Place {
  const SourceFile *File = nullptr;
  unsigned Offset = 0;

  explicit operator bool() const { return File != nullptr; }
  bool operator==(const Place &Other) const { return File == Other.File && Offset == Other.Offset; }
  bool operator!=(const Place &Other) const { return !(*this == Other); }
  /// Orders by path, so that results do not depend on which thread read a file first.
  bool operator<(const Place &Other) const;
};

/// The bytes [Begin, End) of a file.
struct Span {
  const SourceFile *File = nullptr;
  unsigned Begin = 0, End = 0;

  explicit operator bool() const { return File != nullptr; }
  Place begin() const { return {File, Begin}; }
  Span before() const { return {File, Begin, Begin}; }
  Span after() const { return {File, End, End}; }
  bool contains(Place At) const { return At.File == File && Begin <= At.Offset && At.Offset < End; }
  llvm::StringRef text() const;

  bool operator==(const Span &Other) const { return begin() == Other.begin() && End == Other.End; }
  bool operator<(const Span &Other) const {
    return begin() != Other.begin() ? begin() < Other.begin() : End < Other.End;
  }
};

} // namespace texmod
