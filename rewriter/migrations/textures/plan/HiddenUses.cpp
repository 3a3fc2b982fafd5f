// The part of HiddenText that finds uses of textures.
#include "migrations/textures/plan/HiddenText.h"
#include "source/LegacyNames.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod {

static void requireSlot(Texture &Subject, Place At, const Twine &Why) {
  if (!Subject.NeedsSlot.At)
    Subject.NeedsSlot = {At, Why.str()};
}

void HiddenText::followMacros(int Unit, Texture &Subject, Word Token, bool WasSeen, HiddenUse &Use) {
  const std::vector<Word> Ends = text(Unit).destinations(Token, WasSeen);
  if (Ends.empty() && !WasSeen && &Token.Text->File != Whole.Units[Unit].Main)
    requireSlot(Subject, Token.place(), "a header's macro that nothing here expands reads it");
  for (Word End : Ends) {
    const std::optional<From<FunctionDecl>> Parsed = text(Unit).parsedFunction(End);
    if (Parsed && (*Parsed)->Runs != FunctionDecl::Host && !(*Parsed)->HasInnerScopes && Token.before() != "::")
      Use.Functions.push_back(Whole.function(Parsed->Parse, (*Parsed)->First));
    else
      requireSlot(Subject, End.place(), "it is read in code that was not parsed");
  }
}

static bool isArithmetic(StringRef Mark) {
  return is_contained({"+", "-", "*", "/", "%", "+=", "-=", "*=", "/=", "<", "<=", ">=", "==", "!="}, Mark);
}

void HiddenText::textureMentions(int Unit, Texture &Subject, bool NameIsShared) {
  const bool IsParsed = any_of(Subject.Declarations, [&](const Declaration &D) { return !D.isUnseen(); });
  for (Word Token : text(Unit).mentions(Subject.Name)) {
    const Place At = Token.place();
    auto IsDeclared = [&](const Declaration &D) { return D->Declarator.Text.contains(At); };
    if ((IsParsed && !isHidden(Token)) || Token.before() == "." || Token.before() == "->" || Token.before() == "#" ||
        Token.Text->isPasted(Token.Index) || any_of(Subject.Declarations, IsDeclared))
      continue;
    StringRef Callee = Token.callee();
    const bool IsWholeArgument = is_contained({",", ")"}, Token.after());
    const bool IsFetched = isFetchFunction(Callee) && IsWholeArgument;
    const bool IsHostForm = Token.after() == "." || (isLegacyFunction(Callee) && IsWholeArgument);
    // No texture takes part in arithmetic.
    const bool IsOperand = isArithmetic(Token.before()) || isArithmetic(Token.after());
    if ((!IsFetched && Token.isDeclarator() && Token.before() != "&") || Token.isShadowed() ||
        is_contained({"(", "[", "::"}, Token.after()) || (IsOperand && !IsHostForm)) {
      for (Word End : text(Unit).destinations(Token, false))
        if (const std::optional<From<FunctionDecl>> Around = text(Unit).parsedFunction(End);
            Around && !Subject.first().IsArray)
          Whole.Functions[Whole.function(Around->Parse, (*Around)->First)].HiddenNames.insert(Subject.Name);
      continue;
    }
    const int Field = Token.Text->next(Token.Text->next(Token.Index));
    if (Token.before() == "&" && Token.after() == "." && Token.Text->text(Field) != "channelDesc" && isHidden(Token) &&
        is_contained({"(", ",", "=", ")"}, Token.Text->text(Token.Text->previous(Token.Index) - 1)))
      Whole.refuse(Subject, At,
                   "has a field whose address is taken here; name the flags that compile this with --config");
    if (isLost(At) && !IsHostForm) {
      refuseForError(Unit, At, "this use of '" + Subject.Name + "' could not be parsed");
      continue;
    }

    bool OnDevice = IsFetched, OnHost = !IsFetched && (IsHostForm || Token.before() == "&");
    if (!OnDevice && !OnHost)
      for (Word End : text(Unit).destinations(Token, false))
        if (const std::optional<bool> Side = text(Unit).isOnDevice(End))
          (*Side ? OnDevice : OnHost) = true;
    if (!OnDevice) {
      Subject.HasHiddenHostUse |= isHidden(Token);
    } else if (OnHost || !isHidden(Token)) {
      Whole.refuse(Subject, At,
                   "is named here in a way that cannot be told from the text alone; name the flags that compile this "
                   "with --config");
    } else {
      if (NameIsShared)
        requireSlot(Subject, At, "code that was not parsed names it or its namesake");
      HiddenUse Use{NameSite{{Token.Text->span(Token.Index)}}, {}};
      followMacros(Unit, Subject, Token, false, Use);
      Subject.HiddenUses.push_back(std::move(Use));
    }
  }
}

void HiddenText::pastedMentions(int Unit, ArrayRef<int> Textures) {
  for (const SourceFile *File : Whole.Units[Unit].Files) {
    const Outline &Text = File->outline();
    for (const MacroDefinition &Macro : Text.Macros) {
      if (!Text.isLive(Macro.Name))
        continue;
      const bool WasExpanded = !Whole.expansions(Text.place(Macro.Name)).empty();
      for (int First = Macro.Body; First + 2 < Macro.End; ++First) {
        if (Text.text(First + 1) != "##" || !Text.isWord(First) || Text.text(First - 1) == "##")
          continue;
        std::string Pattern;
        int Last = First - 2;
        do
          Pattern += Text.isParameter(Last += 2) ? ".*" : Regex::escape(Text.text(Last));
        while (Last + 2 < Macro.End && Text.text(Last + 1) == "##");
        const Word Token{&Text, First};
        const std::vector<Word> Ends = text(Unit).destinations(Token, WasExpanded);
        auto OnDevice = [&](Word End) { return text(Unit).isOnDevice(End).value_or(false); };
        const bool IsPassed = is_contained({"(", ","}, Token.before()) && is_contained({",", ")"}, Text.text(Last + 1));
        if (Ends.empty() || !IsPassed || !(isFetchFunction(Token.callee()) || all_of(Ends, OnDevice)))
          continue;
        const Regex Matches("^" + Pattern + "$");
        NameSite Name{{Text.span(First, Last)}, Text.isParameter(Last) ? NameSite::EndsInParameter : NameSite::Plain};
        for (int Id : Textures) {
          Texture &Subject = Whole.Textures[Id];
          if (!Matches.match(Subject.Name) ||
              (Pattern.find_first_not_of(".*") == std::string::npos && !isFetchFunction(Token.callee())))
            continue;
          requireSlot(Subject, Token.place(), "in code that was not parsed, this macro may paste its name together");
          if (!WasExpanded)
            Subject.HiddenUses.push_back({Name, {}});
        }
      }
    }
  }
}

void HiddenText::hiddenInvocations(Texture &Subject) {
  std::set<std::pair<int, Span>> Done;
  for (const From<Use> &U : Subject.Uses) {
    const int Unit = Whole.Parses[U.Parse].Unit;
    if (U->Names.empty() || !U->Names.front().Macro || !Done.emplace(Unit, U->Names.front().Text).second)
      continue;
    const Word Token = Word::at(U->Names.front().Text.begin());
    HiddenUse Use;
    followMacros(Unit, Subject, Token, true, Use);
    if (!Use.Functions.empty() && Token.Text->isPasted(Token.Index))
      requireSlot(Subject, Token.place(), "code that was not parsed invokes the macro that pastes its name");
    else if (!Use.Functions.empty())
      Subject.HiddenUses.push_back(std::move(Use));
  }
  for (const Declaration &D : Subject.Declarations)
    if (D->Statement.Macro)
      for (Word End : text(D.Unit).destinations(Word::at(D->Statement.Text.begin()), true))
        requireSlot(Subject, End.place(), "code that was not parsed invokes the macro that declares it");
}

void HiddenText::findUses() {
  std::vector<std::vector<int>> TexturesIn(Whole.Units.size());
  for (auto [Id, Each] : enumerate(Whole.Textures))
    for (int Unit : Each.Units)
      TexturesIn[Unit].push_back(int(Id));
  for (auto [Index, Textures] : enumerate(TexturesIn)) {
    const int Unit = int(Index);
    StringMap<int> Namesakes;
    for (int Id : Textures)
      ++Namesakes[Whole.Textures[Id].Name];
    for (int Id : Textures)
      textureMentions(Unit, Whole.Textures[Id], Namesakes[Whole.Textures[Id].Name] > 1);
    if (!Textures.empty())
      pastedMentions(Unit, Textures);
  }
  for (Texture &Subject : Whole.Textures)
    hiddenInvocations(Subject);
}

} // namespace texmod
