// The brace and parenthesis structure of an Outline, found without preprocessing.
#include "source/Outline.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {
namespace {

/// How far the reading of one stretch of code has come.
struct Cursor {
  int Scope = None;
  int Paren = None;
  int Header = None; ///< The first token since the last `;` or brace.
};

Scope::Kind kindOf(const Outline &Text, const Cursor &At, int Brace) {
  if (At.Header == Brace || At.Paren != None)
    return Scope::Block;
  bool IsClass = false, HasParens = false;
  for (int Index = At.Header; Index != None && Index < Brace; Index = Text.next(Index)) {
    StringRef Word = Text.text(Index);
    if (Word == "namespace")
      return Scope::Namespace;
    if (is_contained({"if", "for", "while", "switch", "do", "else"}, Word))
      return Scope::Block;
    if (Word == "<" && Text.text(Index - 1) == "template" && Text.closer(Index) != None)
      Index = Text.closer(Index);
    IsClass |= is_contained({"struct", "class", "union", "enum"}, Word) && Text.Tokens[Index].Paren == None;
    HasParens |= Word == "(";
  }
  const int Last = Text.previous(Brace);
  if (Text.Tokens[Last].Class == RawToken::String)
    return Scope::Linkage;
  if (IsClass && Text.text(Last) != ")")
    return Scope::Class;
  return HasParens && Text.text(Last) != "=" ? Scope::Function : Scope::Block;
}

void advance(Outline &Text, Cursor &At, int Index) {
  RawToken &Token = Text.Tokens[Index];
  Token.Scope = At.Scope;
  Token.Paren = At.Paren;
  if (At.Header == None)
    At.Header = Index;
  StringRef Mark = Token.Class == RawToken::Mark ? Text.text(Index) : "";
  if (Mark == "(") {
    At.Paren = Index;
  } else if (Mark == ")" && At.Paren != None) {
    At.Paren = Text.Tokens[At.Paren].Paren;
  } else if (Mark == "{") {
    const int Id = int(Text.Scopes.size());
    Text.Scopes.push_back({kindOf(Text, At, Index), At.Scope, At.Header, Index, Text.size() - 1});
    if (Text.Scopes.back().Is == Scope::Function)
      for (int Part = At.Header; Part != None && Part <= Index; Part = Text.next(Part))
        Text.Tokens[Part].Scope = Id;
    At = {Id, None, None};
  } else if (Mark == "}" && At.Scope != None) {
    Scope &Closed = Text.Scopes[At.Scope];
    Closed.Close = Index;
    At = {Closed.Parent, Text.Tokens[Closed.Open].Paren, None};
  } else if (Mark == ";" && At.Paren == None) {
    At.Header = None;
  }
}

} // namespace

void Outline::readScopes() {
  Cursor Code, Body;
  // The arms of an #if are alternatives, so each starts where the first did.
  std::vector<Cursor> AtBranch(Branches.size());
  size_t NextBranch = 0;
  for (int Index = 0; Index < size(); ++Index) {
    RawToken &Token = Tokens[Index];
    for (; NextBranch < Branches.size() && Branches[NextBranch].Begin <= Token.Begin; ++NextBranch) {
      Branch &Arm = Branches[NextBranch];
      if (Arm.Group != int(NextBranch) && !Arm.IsDead)
        Code = AtBranch[Arm.Group];
      AtBranch[NextBranch] = Code;
      Arm.Scope = Code.Scope;
    }
    if (Token.InDirective || !isLive(Index)) {
      Token.Scope = Code.Scope;
      Body = {};
    } else {
      advance(*this, Token.Macro == None ? Code : Body, Index);
    }
  }
}

} // namespace texmod
