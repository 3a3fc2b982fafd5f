#include "migrations/textures/emit/Renames.h"

#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {

/// Removes Text, and its line too if nothing else is on it.
static Edit removal(Span Text) {
  const SourceFile &File = *Text.File;
  const Span Line{&File, File.lineStart(Text.Begin), File.lineEnd(Text.End)};
  return {Line.text().trim() == Text.text() ? Line : Text, ""};
}

std::vector<Edit> renameLegacyApi(const SourceFile &File) {
  std::vector<Edit> Edits;
  for (int Index : legacyTokens(File)) {
    const Outline &Text = File.outline();
    for (const IncludeLine &Line : Text.Includes)
      if (Line.Hash == Index)
        Edits.push_back({{&File, File.lineStart(Text.Tokens[Index].Begin), Line.End}, ""});
    for (const Renaming &Entry : concat<const Renaming>(legacyFunctions(), legacyStructs())) {
      if (Entry.Old != Text.text(Index))
        continue;
      const int Before = Text.previous(Index), After = Text.next(Index);
      const bool IsForward = (Text.text(Before) == "struct" || Text.text(Before) == "class") && Text.text(After) == ";";
      // The twins are not templates, and need no template arguments.
      const int Last = Text.text(After) == "<" && Text.closer(After) != None ? Text.closer(After) : Index;
      Edits.push_back(IsForward ? removal(Text.span(Before, After))
                                : Edit{Text.span(Index, Last), Entry.New.str(), Edit::Token, ShimPart::Whole});
    }
  }
  return Edits;
}

std::vector<Edit> renameArrayFrees(const SourceFile &File) {
  static constexpr Renaming Twins[] = {{"cudaFreeArray", "texmod::freeArray"},
                                       {"cudaFreeMipmappedArray", "texmod::freeMipmappedArray"}};
  std::vector<Edit> Edits;
  for (const Renaming &Entry : Twins)
    if (File.isEditable())
      for (int Index : File.mentions(Entry.Old))
        if (isGlobalName(File.outline(), Index))
          Edits.push_back({File.outline().span(Index), Entry.New.str(), Edit::Token, ShimPart::Whole});
  return Edits;
}

} // namespace texmod
