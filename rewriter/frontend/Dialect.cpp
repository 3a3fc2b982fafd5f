#include "frontend/Dialect.h"

#include "source/Outline.h"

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

std::optional<std::string> respellLaunches(const SourceFile &File) {
  if (!File.bytes().contains("<<") && !File.bytes().contains("< <"))
    return std::nullopt;
  const Outline &Text = File.outline();
  std::string Bytes = File.bytes().str();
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
  return Bytes == File.bytes() ? std::nullopt : std::optional(std::move(Bytes));
}

} // namespace texmod
