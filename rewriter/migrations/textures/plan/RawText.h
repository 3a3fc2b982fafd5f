// Searches of the program's text for what no parse accounts for.
#pragma once

#include "migrations/textures/plan/Program.h"
#include "source/Word.h"

namespace texmod {

/// The raw text of some files that are compiled together.
class RawText {
public:
  RawText(const Program &Whole, FileSet Files) : Whole(Whole), Files(std::move(Files)) {}

  /// The files of each unit that reads a file of Declarations.
  template <class Range> static RawText around(const Program &Whole, const Range &Declarations) {
    std::set<UnitId> Readers;
    for (const auto &D : Declarations)
      Readers.insert(Whole.Read.readersOf(D->Where.At.File).begin(), Whole.Read.readersOf(D->Where.At.File).end());
    FileSet Files;
    for (UnitId Each : Readers)
      Files.insert(Whole.Units[Each].Files.begin(), Whole.Units[Each].Files.end());
    return {Whole, std::move(Files)};
  }

  std::vector<Word> mentions(llvm::StringRef Name) const { return texmod::mentions(Files, Name); }
  /// Where the word Start ends up in code without a parse that accounts for it there. That is Start itself or, if a
  /// macro's body holds it, an invocation of that macro. Empty if there is no such place.
  Place unparsedEnd(Word Start) const;
  /// Whether Token is in a macro that no parse expanded, and that files which nobody gave could invoke.
  bool isOffered(Word Token) const;
  bool definesMacro(llvm::StringRef Name) const { return texmod::definesMacro(Files, Name); }

private:
  const Program &Whole;
  FileSet Files;
};

/// Where a unit that reads no declaration of Subject may still mean it; empty if none does.
Place mentionInOtherUnit(const Program &Whole, const Function &Subject);
/// Where a header that no unit includes fetches from Subject, if `#include PHYSICS_HEADER` could bring it in.
Place fetchInAlternativeHeader(const Program &Whole, const Texture &Subject);

/// Where a flag could paste the name of a texture that no parse reads there, in place of Subject's:
///
///     texture<float> gauge_4, gauge_8;
///     tex1Dfetch(JOIN(gauge_, BYTES), i)
Cause otherPaste(const Program &Whole, const Texture &Subject);
/// Where the unit may launch a kernel in text that no parse accounts for; empty if it does not.
Place unparsedLaunch(const Program &Whole, UnitId Id);
/// The words `texture` and `surface` in macros that nothing invokes. They take the host's type.
std::vector<Span> typesInUnusedMacros(const Program &Whole);

} // namespace texmod
