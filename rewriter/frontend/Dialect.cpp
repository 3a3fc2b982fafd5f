#include "frontend/Dialect.h"

#include "source/Outline.h"
#include "source/Paths.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

/// The last of the tokens from First on that are three Angle characters together.
static int tripleEnd(const Outline &Text, int First, char Angle) {
  size_t Count = 0;
  for (int Index = First; Index < Text.size(); ++Index) {
    StringRef Token = Text.text(Index);
    if (Token.find_first_not_of(Angle) != StringRef::npos || (Count += Token.size()) > 3)
      break;
    if (Count == 3)
      return Index;
  }
  return None;
}

static void closeUp(const Outline &Text, int First, int Last, std::string &Bytes) {
  std::string Angles, Gaps;
  for (int Index = First; Index <= Last; ++Index) {
    Angles += Text.text(Index);
    if (Index < Last)
      Gaps += Text.File.bytes().slice(Text.Tokens[Index].End, Text.Tokens[Index + 1].Begin);
  }
  Bytes.replace(Text.Tokens[First].Begin, Angles.size() + Gaps.size(), Angles + Gaps);
}

static void closeUpLaunches(const Outline &Text, std::string &Bytes) {
  for (int Open = 0; Open < Text.size(); ++Open) {
    const int OpenEnd = Text.text(Open - 1) == "operator" ? None : tripleEnd(Text, Open, '<');
    if (OpenEnd == None)
      continue;
    closeUp(Text, Open, OpenEnd, Bytes);
    for (int Close = OpenEnd + 1; Close < Text.size() && Text.text(Close) != ";"; ++Close) {
      const int CloseEnd = tripleEnd(Text, Close, '>');
      if (CloseEnd != None && Text.Tokens[Close].Paren == Text.Tokens[Open].Paren &&
          !Text.text(CloseEnd + 1).starts_with(">")) {
        closeUp(Text, Close, CloseEnd, Bytes);
        break;
      }
    }
    Open = OpenEnd;
  }
}

/// Makes a template readable. Its switches stay undefined, as if configured off, and each `@VALUE@` is 1.
static void fillTemplate(const Outline &Text, std::string &Bytes) {
  for (int Index = 0; Index < Text.size(); ++Index) {
    const RawToken &Token = Text.Tokens[Index];
    if (Text.text(Index) == "#" && Text.text(Index + 1).starts_with("cmakedefine"))
      Bytes.replace(Token.Begin, 2, "//");
    else if (Text.text(Index) == "@" && Text.isWord(Index + 1) && Text.text(Index + 2) == "@")
      Bytes.replace(Token.Begin, Text.span(Index, Index + 2).text().size(),
                    (Token.Macro == None && !Token.InDirective ? " " : "1") +
                        std::string(Text.span(Index, Index + 2).text().size() - 1, ' '));
  }
}

std::optional<std::string> respell(const SourceFile &File, const Pins &Pinned, const IncludeSpellings &Spellings) {
  const Outline &Text = File.outline();
  std::string Bytes = File.bytes().str();
  if (File.bytes().contains("<<") || File.bytes().contains("< <"))
    closeUpLaunches(Text, Bytes);
  if (is_contained(TemplateSuffixes, sys::path::extension(File.path())))
    fillTemplate(Text, Bytes);

  // `#define DIM 2` becomes `#define $IM 2`.
  auto Rename = [&](int Name) {
    if (Pinned.count(Text.text(Name)))
      Bytes[Text.Tokens[Name].Begin] = '$';
  };
  for (const MacroDefinition &Macro : Text.Macros)
    Rename(Macro.Name);
  for_each(Text.Undefinitions, Rename);
  for (const IncludeLine &Line : Spellings.empty() ? ArrayRef<IncludeLine>() : ArrayRef(Text.Includes))
    if (const auto Found = Spellings.find({File.path(), Line.Name.str()}); Found != Spellings.end()) {
      assert(Found->second.size() == Line.Name.size());
      Bytes.replace(Line.Name.data() - File.bytes().data(), Line.Name.size(), Found->second);
    }
  return Bytes == File.bytes() ? std::nullopt : std::optional(std::move(Bytes));
}

} // namespace texmod
