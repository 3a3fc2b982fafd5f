// The preprocessor structure of an Outline: branches, macros and includes.
#include "source/Outline.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <optional>

using namespace llvm;

namespace texmod {

/// The condition of the directive in [First, End), without spaces, and with #ifdef spelled as `defined`.
static std::string conditionOf(const Outline &Text, StringRef Directive, int First, int End) {
  std::string Condition = Directive.ends_with("ndef") ? "!defined " : Directive.ends_with("def") ? "defined " : "";
  for (int Index = First; Index < End; ++Index) {
    if (Text.text(Index) != "defined") {
      Condition += Text.text(Index);
      continue;
    }
    const bool HasParens = Text.text(Index + 1) == "(";
    Condition += "defined " + Text.text(Index + 1 + HasParens).str();
    Index += HasParens ? 3 : 1;
  }
  StringRef Inner = Condition;
  if (Inner.count('(') == 1 && Inner.consume_front("(") && Inner.consume_back(")"))
    return Inner.str();
  return Condition;
}

/// The value that Condition has under every toolkit from Oldest on, if that is plain to see.
static std::optional<bool> settledValue(StringRef Condition, unsigned Oldest) {
  if (Condition == "0" || Condition == "1")
    return Condition == "1";
  if (Oldest % 1000 == 0 && Condition.consume_front("__CUDACC_VER_MAJOR__"))
    Oldest /= 1000;
  else if (!Condition.consume_front("CUDART_VERSION") && !Condition.consume_front("CUDA_VERSION"))
    return std::nullopt;
  const bool Newer = Condition.starts_with(">"), Older = Condition.starts_with("<");
  const bool SplitsAbove = Condition.starts_with("<=") || (Newer && !Condition.starts_with(">="));
  unsigned Version = 0;
  if ((!Newer && !Older) || Condition.ltrim("<>=").getAsInteger(10, Version) || Version + SplitsAbove > Oldest)
    return std::nullopt;
  return Newer;
}

/// Whether each toolkit from 12 on gives Value to a condition of the form `a && b` (false) or `a || b` (true).
static bool isSettledFrom12(StringRef Condition, bool Value) {
  return !Condition.contains(Value ? "&&" : "||") && !Condition.contains("!(") &&
         any_of(split(Condition, Value ? "||" : "&&"),
                [&](StringRef Part) { return settledValue(Part.trim("()"), 12000) == Value; });
}

static std::string negated(StringRef Condition) {
  if (Condition.find_first_of("&|<>=()") != StringRef::npos)
    return ("!(" + Condition + ")").str();
  return Condition.consume_front("!") ? Condition.str() : "!" + Condition.str();
}

static MacroDefinition readDefinition(const Outline &Text, int Name, int End) {
  MacroDefinition Macro{Name, Name + 1, End, {}};
  if (Macro.Body == End || Text.text(Macro.Body) != "(" || Text.Tokens[Macro.Body].Begin != Text.Tokens[Name].End)
    return Macro;
  for (; Macro.Body < End && Text.text(Macro.Body - 1) != ")"; ++Macro.Body)
    if (Text.isWord(Macro.Body) || Text.text(Macro.Body) == "...")
      Macro.Parameters.push_back(Text.isWord(Macro.Body) ? Text.text(Macro.Body) : "__VA_ARGS__");
  return Macro;
}

/// The offset past the line that Last ends, and past a block comment that starts there.
static unsigned directiveEnd(const Outline &Text, int Last) {
  const unsigned From = Text.Tokens[Last].End, End = Text.File.lineEnd(From);
  StringRef Rest = Text.File.bytes().slice(From, End);
  const size_t Open = Rest.rfind("/*");
  if (Open == StringRef::npos || Rest.substr(Open).contains("*/") || Rest.take_front(Open).contains("//"))
    return End;
  return Text.File.lineEnd(std::min(Text.File.bytes().find("*/", End), Text.File.bytes().size()));
}

void Outline::readDirectives(ArrayRef<bool> StartsLine) {
  struct OpenIf {
    std::string NotEarlier;     ///< That no earlier arm was taken.
    bool Settled = false;       ///< An earlier arm is always taken.
    bool SettledFrom12 = false; ///< The same for CUDA 12 and later.
  };
  SmallVector<OpenIf> Open;
  int Current = None;
  for (int Hash = 0, End = 0; Hash < size(); Hash = End) {
    End = Hash + 1;
    Tokens[Hash].Branch = Current;
    if (!StartsLine[Hash] || text(Hash) != "#")
      continue;
    while (End < size() && !StartsLine[End])
      ++End;
    StringRef Directive = End > Hash + 1 ? text(Hash + 1) : "";
    const bool Opens = Directive == "if" || Directive == "ifdef" || Directive == "ifndef";
    const bool Continues = Current != None && (Directive == "else" || Directive.starts_with("elif"));
    int Group = int(Branches.size());
    if (Continues || (Current != None && Directive == "endif")) {
      Branches[Current].End = Tokens[Hash].Begin;
      Group = Branches[Current].Group;
      Current = Branches[Current].Parent;
      if (!Continues)
        Open.pop_back();
    }
    for (int Index = Hash; Index < End; ++Index) {
      Tokens[Index].Branch = Current;
      Tokens[Index].InDirective = true;
    }

    if (Opens || Continues) {
      OpenIf &If = Opens ? Open.emplace_back() : Open.back();
      Branch Arm;
      Arm.Parent = Current;
      Arm.Group = Group;
      Arm.IsElse = Directive == "else";
      Arm.Begin = directiveEnd(*this, End - 1);
      Arm.End = File.bytes().size();
      const std::string Own = Arm.IsElse ? "" : conditionOf(*this, Directive, Hash + 2, End);
      const std::string Joint = If.NotEarlier.empty() || Arm.IsElse ? "" : "&&";
      const std::optional<bool> Value = settledValue(Own, OldestToolkit);
      Arm.Condition = Value == true ? If.NotEarlier : If.NotEarlier + Joint + Own;
      Arm.IsDead = If.Settled || Value == false || (Current != None && Branches[Current].IsDead);
      Arm.IsOld = If.SettledFrom12 || isSettledFrom12(Own, false);
      If.Settled |= Value == true;
      If.SettledFrom12 |= isSettledFrom12(Own, true);
      if (!Value)
        If.NotEarlier += Joint + negated(Own);
      Current = int(Branches.size());
      Branches.push_back(std::move(Arm));
    } else if (Directive == "define" && End > Hash + 2) {
      Macros.push_back(readDefinition(*this, Hash + 2, End));
      for (int Index = Macros.back().Body; Index < End; ++Index) {
        Tokens[Index].InDirective = false;
        Tokens[Index].Macro = int(Macros.size()) - 1;
      }
    } else if (Directive == "include" && End > Hash + 2) {
      StringRef Name = span(Hash + 2, End - 1).text();
      Name = Name.starts_with("<") || Name.starts_with("\"") ? Name.slice(1, Name.find_first_of(">\"", 1)) : "";
      Includes.push_back({Name, Hash, directiveEnd(*this, End - 1)});
    }
  }
}

void Outline::findGuard() {
  for (Branch &Arm : Branches) {
    // `#ifndef X` with `#define X` next, and no code outside it.
    const int First = at(Arm.Begin);
    if (Arm.Parent != None || text(First + 1) != "define" || Arm.Condition != "!defined " + text(First + 2).str())
      continue;
    Arm.IsGuard = all_of(Tokens, [&](const RawToken &Token) {
      return Token.InDirective || Token.Macro != None || (Arm.Begin <= Token.Begin && Token.Begin < Arm.End);
    });
    return;
  }
}

} // namespace texmod
