#include "source/Outline.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {

static RawToken::Kind classOf(const clang::Token &Token) {
  if (Token.is(clang::tok::raw_identifier))
    return RawToken::Word;
  if (clang::tok::isStringLiteral(Token.getKind()))
    return RawToken::String;
  return Token.isLiteral() ? RawToken::Literal : RawToken::Mark;
}

Outline::Outline(const SourceFile &File) : File(File) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.CUDA = Language.RawStringLiterals = Language.DollarIdents = true;
  StringRef Bytes = File.bytes();
  clang::Lexer Lexer(clang::SourceLocation(), Language, Bytes.begin(), Bytes.begin(), Bytes.end());
  SmallVector<bool> StartsLine;
  for (clang::Token Token; Lexer.LexFromRawLexer(Token), Token.isNot(clang::tok::eof);) {
    RawToken Raw;
    Raw.End = Lexer.getBufferLocation() - Bytes.begin();
    Raw.Begin = Raw.End - Token.getLength();
    // Clang counts a line splice just before a token as part of it.
    while (Bytes[Raw.Begin] == '\\' && File.lineEnd(Raw.Begin) < Raw.End)
      Raw.Begin = File.lineEnd(Raw.Begin);
    Raw.Class = classOf(Token);
    Tokens.push_back(Raw);
    StartsLine.push_back(Token.isAtStartOfLine());
  }
  readDirectives(StartsLine);
  findGuard();
  readScopes();
  for (int Index = 0; Index < size(); ++Index)
    if (isWord(Index) && !Tokens[Index].InDirective && isLive(Index) && !isParameter(Index))
      Words[text(Index)].push_back(Index);
  for (const MacroDefinition &Macro : Macros)
    if (isLive(Macro.Name))
      Definitions[text(Macro.Name)].push_back(&Macro);
}

StringRef Outline::text(int Index) const { return Index < 0 || Index >= size() ? "" : span(Index).text(); }

int Outline::at(unsigned Offset) const {
  return int(partition_point(Tokens, [&](const RawToken &Token) { return Token.End <= Offset; }) - Tokens.begin());
}

static int neighbour(const Outline &Text, int Index, int Step) {
  if (Index < 0 || Index >= Text.size())
    return None;
  const int Macro = Text.Tokens[Index].Macro;
  for (Index += Step; Index >= 0 && Index < Text.size(); Index += Step) {
    if (Text.Tokens[Index].Macro == Macro && !Text.Tokens[Index].InDirective)
      return Index;
    if (Macro != None)
      break;
  }
  return None;
}

int Outline::next(int Index) const { return neighbour(*this, Index, 1); }
int Outline::previous(int Index) const { return neighbour(*this, Index, -1); }

int Outline::closer(int Index) const {
  const bool Angle = text(Index) == "<";
  int Brackets = 0, Angles = 0;
  for (; Index != None; Index = next(Index)) {
    StringRef Text = text(Index);
    if (Text == "(" || Text == "[" || Text == "{")
      ++Brackets;
    else if (Text == ")" || Text == "]" || Text == "}")
      --Brackets;
    else if (Angle && Brackets == 0 && (Text == "<" || Text == ">" || Text == ">>" || Text == ">>>"))
      Angles += Text == "<" ? 1 : -int(Text.size());
    if (Angle && (Brackets < 0 || Text == ";" || Text == "{"))
      return None;
    if (Angle ? Angles <= 0 : Brackets == 0)
      return Index;
  }
  return None;
}

int Outline::callee(int Index) const {
  int Name = previous(Tokens[Index].Paren);
  for (int Depth = 0; Name != None && (Depth > 0 || text(Name).starts_with(">")); Name = previous(Name)) {
    StringRef Text = text(Name);
    if (Text == ";" || Text == "{")
      return None;
    Depth += int(Text.count('>')) - int(Text.count('<')) - (Text == "->");
  }
  return isWord(Name) ? Name : None;
}

int Outline::statementStart(int Index) const {
  for (int Before = previous(Index); Before != None; Index = Before, Before = previous(Before))
    if (is_contained({";", "{", "}"}, text(Before)) || Before == Tokens[Index].Paren)
      break;
  return Index;
}

ArrayRef<int> Outline::mentions(StringRef Word) const {
  auto Found = Words.find(Word);
  return Found == Words.end() ? ArrayRef<int>() : Found->second;
}

ArrayRef<const MacroDefinition *> Outline::definitions(StringRef Name) const {
  auto Found = Definitions.find(Name);
  return Found == Definitions.end() ? ArrayRef<const MacroDefinition *>() : Found->second;
}

bool Outline::isLive(int Index) const { return Tokens[Index].Branch == None || !Branches[Tokens[Index].Branch].IsDead; }

SmallVector<const Branch *, 4> Outline::armsAround(int Index) const {
  SmallVector<const Branch *, 4> Arms;
  for (int Arm = Tokens[Index].Branch; Arm != None; Arm = Branches[Arm].Parent)
    Arms.push_back(&Branches[Arm]);
  return Arms;
}

bool Outline::isParameter(int Index) const {
  return Tokens[Index].Macro != None && is_contained(Macros[Tokens[Index].Macro].Parameters, text(Index));
}

int Outline::functionAround(int Index) const {
  if (Index >= size())
    return None;
  int Found = None;
  for (int Around = Tokens[Index].Scope; Around != None; Around = Scopes[Around].Parent)
    if (Scopes[Around].Is == Scope::Function)
      Found = Around;
  return Found;
}

bool Outline::includesByMacro() const {
  return any_of(Includes, [](const IncludeLine &Line) { return Line.Name.empty(); });
}

int Outline::branchAt(unsigned Offset) const {
  const int Index = at(Offset);
  return Index < size() ? Tokens[Index].Branch : None;
}

} // namespace texmod
