// The preprocessor structure of an Outline: branches, macros and includes.
#include "source/Outline.h"

#include "source/Versions.h"

using namespace llvm;

namespace texmod {

/// The condition of the directive whose operands are the tokens [First, End).
static Condition conditionOf(const Outline &Text, StringRef Directive, int First, int End) {
  if (Directive == "else")
    return {};
  if (Directive.ends_with("def") && First < End)
    return Directive.ends_with("ndef") ? !Condition::defined(Text.text(First)) : Condition::defined(Text.text(First));
  SmallVector<StringRef> Tokens;
  for (int Index = First; Index < End; ++Index)
    Tokens.push_back(Text.text(Index));
  return Condition::parse(Tokens);
}

/// X, if the directive at Hash is `#ifndef X` or `#if !defined(X)`.
static StringRef absentMacro(const Outline &Text, int Hash, unsigned LineEnd) {
  if (Text.text(Hash + 1) == "ifndef")
    return Text.text(Hash + 2);
  const bool HasParens = Text.text(Hash + 4) == "(";
  const bool IsPlain = Text.text(Hash + 1) == "if" && Text.text(Hash + 2) == "!" && Text.text(Hash + 3) == "defined" &&
                       Text.at(LineEnd) == Hash + (HasParens ? 7 : 5);
  return IsPlain ? Text.text(Hash + 4 + HasParens) : "";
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
    Condition NotEarlier;       ///< That no earlier arm was taken.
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
      const Condition Own = conditionOf(*this, Directive, Hash + 2, End);
      Arm.Hash = Hash;
      Arm.Holds = If.NotEarlier && Own;
      Arm.IsDead = If.Settled || !canHoldFrom(Own, OldestToolkit) || (Current != None && Branches[Current].IsDead);
      Arm.IsOld = If.SettledFrom12 || !canHoldFrom(Own, FirstWithoutReferences);
      If.Settled |= !canHoldFrom(!Own, OldestToolkit);
      If.SettledFrom12 |= !canHoldFrom(!Own, FirstWithoutReferences);
      If.NotEarlier = If.NotEarlier && !Own;
      Current = int(Branches.size());
      Branches.push_back(std::move(Arm));
    } else if (Directive == "define" && End > Hash + 2) {
      Macros.push_back(readDefinition(*this, Hash + 2, End));
      if (Current != None && absentMacro(*this, Branches[Current].Hash, Branches[Current].Begin) == text(Hash + 2))
        Branches[Current].IsDefault = true;
      for (int Index = Macros.back().Body; Index < End; ++Index) {
        Tokens[Index].InDirective = false;
        Tokens[Index].Macro = int(Macros.size()) - 1;
      }
    } else if (Directive == "undef" && End > Hash + 2) {
      Undefinitions.push_back(Hash + 2);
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
    if (Arm.Parent != None || !Arm.IsDefault || text(First + 2) != absentMacro(*this, Arm.Hash, Arm.Begin))
      continue;
    Arm.IsGuard = all_of(Tokens, [&](const RawToken &Token) {
      return Token.InDirective || Token.Macro != None || (Arm.Begin <= Token.Begin && Token.Begin < Arm.End);
    });
    return;
  }
}

Condition conditionAt(const Outline &Text, int Index) {
  Condition All;
  for (const Branch *Arm : Text.armsAround(Index))
    All = Arm->IsGuard || !canHoldFrom(!Arm->Holds, OldestToolkit) ? All : Arm->Holds && All;
  return All;
}

bool asksAbout(const Condition &Test, StringRef Part) {
  bool Found = false;
  Test.forEachQuestion([&](Condition::Question, StringRef Macro) { Found |= Macro.contains(Part); });
  return Found;
}

} // namespace texmod
