#include "source/Filter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace texmod {

bool isListed(StringRef Globs, StringRef Check, bool ByDefault) {
  for (StringRef Glob : split(Globs, ',')) {
    Glob = Glob.trim();
    const bool Enables = !Glob.consume_front("-");
    if (std::optional<GlobPattern> Pattern = expectedToOptional(GlobPattern::create(Glob));
        Pattern && Pattern->match(Check))
      ByDefault = Enables;
  }
  return ByDefault;
}

bool isNolint(StringRef Check, Place At) {
  const SourceFile &File = *At.File;
  StringRef Bytes = File.bytes().take_front(File.lineEnd(At.Offset));
  int OpenBlocks = 0;
  for (const unsigned Found : File.nolintMarks().take_while([&](unsigned Mark) { return Mark < Bytes.size(); })) {
    StringRef Word = Bytes.substr(Found).take_while(isAlpha), Rest = Bytes.substr(Found + Word.size());
    if (Rest.consume_front("(") && !isListed(Rest.take_front(Rest.find_first_of(")\n")), Check, false))
      continue;
    const unsigned LinesAbove = File.lineOf(At.Offset) - File.lineOf(Found);
    if ((Word == "NOLINT" && LinesAbove == 0) || (Word == "NOLINTNEXTLINE" && LinesAbove == 1))
      return true;
    OpenBlocks += int(Word == "NOLINTBEGIN") - int(Word == "NOLINTEND");
  }
  return OpenBlocks > 0;
}

} // namespace texmod
