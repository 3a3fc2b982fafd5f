#include "migrations/textures/plan/UnitText.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

bool Word::isDeclarator() const {
  int Before = Text->previous(Index);
  if (Text->text(Before) == ">")
    return true; // No texture is compared.
  while (Text->text(Before) == "*" || Text->text(Before) == "&")
    Before = Text->previous(Before);
  return Text->isWord(Before) && !is_contained({"return", "else", "do", "case"}, Text->text(Before));
}

bool Word::isShadowed() const {
  const int Function = Text->functionAround(Index);
  if (Function == None || before() == "::")
    return false;
  ArrayRef<int> Same = Text->mentions(spelling());
  return std::any_of(lower_bound(Same, Text->Scopes[Function].Header), upper_bound(Same, Index),
                     [&](int Other) { return Word{Text, Other}.isDeclarator(); });
}

UnitText::UnitText(const Program &Whole, int Unit) : Whole(Whole), Subject(Whole.Units[Unit]) {
  for (const SourceFile *File : Subject.Files)
    for (const IncludeLine &Line : File->outline().Includes)
      if (File->outline().isLive(Line.Hash) && File->outline().functionAround(Line.Hash) != None)
        Fragments.try_emplace(sys::path::filename(Line.Name), Word{&File->outline(), Line.Hash});
  for (const SourceFile *File : Subject.Files)
    for (const MacroDefinition &Macro : File->outline().Macros)
      if (File->outline().isLive(Macro.Name))
        Macros.try_emplace(File->outline().text(Macro.Name), Word{&File->outline(), Macro.Name});
  auto First = partition_point(Whole.Parses, [&](const Program::Parse &Each) { return Each.Unit < Unit; });
  for (auto [Offset, Found] : enumerate(Subject.Parses))
    for (const FunctionDecl &D : Found.Functions)
      if (D.Extent)
        Definitions.emplace(D.Extent.begin(), From<FunctionDecl>{&D, int(First - Whole.Parses.begin() + Offset)});
}

const std::vector<Word> &UnitText::mentions(StringRef Name) {
  auto [Entry, IsNew] = Mentions.try_emplace(Name);
  if (IsNew)
    for (const SourceFile *File : Subject.Files)
      for (int Index : File->outline().mentions(Name))
        Entry->second.push_back({&File->outline(), Index});
  return Entry->second;
}

std::optional<Word> UnitText::macroNamed(StringRef Name) const {
  auto Found = Macros.find(Name);
  return Found == Macros.end() ? std::nullopt : std::optional(Found->second);
}

std::vector<Word> UnitText::destinations(Word Start, bool StartWasSeen) {
  std::vector<Word> Found;
  std::set<std::pair<StringRef, bool>> Visited;
  SmallVector<std::pair<Word, bool>> Pending = {{Start, !StartWasSeen}};
  while (!Pending.empty()) {
    auto [Token, IsHidden] = Pending.pop_back_val();
    if (Token.token().Macro == None || (IsHidden && Token.Text->functionAround(Token.Index) != None)) {
      if (IsHidden)
        Found.push_back(Token);
    } else if (Visited.emplace(Token.macro(), IsHidden).second) {
      for (Word Invocation : mentions(Token.macro()))
        Pending.emplace_back(Invocation, IsHidden || !Whole.wasSeen(Invocation.place()));
    }
  }
  return Found;
}

std::optional<From<FunctionDecl>> UnitText::parsedFunction(Word Token) const {
  if (Token.token().Macro != None)
    return std::nullopt;
  // The methods of a local class end before the function around them does.
  constexpr int MostNested = 16;
  auto Entry = Definitions.upper_bound(Token.place());
  for (int Tries = 0; Tries < MostNested && Entry != Definitions.begin(); ++Tries)
    if ((--Entry)->second->Extent.contains(Token.place()))
      return Entry->second;
  return std::nullopt;
}

bool UnitText::marksDevice(StringRef Name) {
  if (DeviceMarks.empty()) {
    SmallVector<StringRef> Pending = {"__device__", "__global__"};
    while (!Pending.empty())
      if (StringRef Mark = Pending.pop_back_val(); DeviceMarks.insert(Mark).second)
        for (Word Token : mentions(Mark))
          if (Token.token().Macro != None && Token.token().Scope == None)
            Pending.push_back(Token.macro());
  }
  return DeviceMarks.contains(Name);
}

std::optional<bool> UnitText::isOnDevice(Word Token) {
  if (std::optional<From<FunctionDecl>> Parsed = parsedFunction(Token))
    return (*Parsed)->Runs != FunctionDecl::Host;
  if (auto Line = Fragments.find(sys::path::filename(Token.Text->File.path()));
      Line != Fragments.end() && Line->second.Text != Token.Text)
    Token = Line->second;
  const Outline &Text = *Token.Text;
  const int Function = Text.functionAround(Token.Index);
  int Paren = Token.token().Paren;
  while (Paren != None && Text.Tokens[Paren].Paren != None)
    Paren = Text.Tokens[Paren].Paren;
  if (Function == None && Paren == None)
    return std::nullopt;
  const int End = Function == None ? Paren : Text.Scopes[Function].Open;
  for (int Index = Function == None ? Text.statementStart(Paren) : Text.Scopes[Function].Header; Index < End; ++Index)
    if (Text.isWord(Index) && !Text.Tokens[Index].InDirective && marksDevice(Text.text(Index)))
      return true;
  return Function == None ? std::nullopt : std::optional(false);
}

} // namespace texmod
