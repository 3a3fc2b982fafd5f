// The part of HiddenText that finds mentions of textures and functions.
#include "plan/HiddenText.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod {

static void requireSlot(Texture &Subject, Place At, const Twine &Why) {
  if (!Subject.NeedsSlot.At)
    Subject.NeedsSlot = {At, Why.str()};
}

static StringRef calleeOf(Word Token) { return Token.Text->text(Token.Text->callee(Token.Index)); }

/// Whether Token is the name in a declaration, going by the type before it.
static bool isDeclarator(Word Token) {
  const Outline &Text = *Token.Text;
  int Before = Text.previous(Token.Index);
  if (Text.text(Before) == ">")
    return true; // No texture is compared.
  while (Text.text(Before) == "*" || Text.text(Before) == "&")
    Before = Text.previous(Before);
  return Text.isWord(Before) && !is_contained({"return", "else", "do", "case"}, Text.text(Before));
}

/// Whether the function around Token has a variable of its own by that name.
static bool isShadowed(Word Token) {
  const int Function = Token.Text->functionAround(Token.Index);
  if (Function == None || Token.before() == "::")
    return false;
  ArrayRef<int> Same = Token.Text->mentions(Token.spelling());
  return std::any_of(lower_bound(Same, Token.Text->Scopes[Function].Header), upper_bound(Same, Token.Index),
                     [&](int Other) { return isDeclarator({Token.Text, Other}); });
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

void HiddenText::deviceMention(int Unit, Texture &Subject, Word Token, const NameSite &Name) {
  HiddenUse Use{Name, {}};
  followMacros(Unit, Subject, Token, false, Use);
  Subject.HiddenUses.push_back(std::move(Use));
}

void HiddenText::textureMentions(int Unit, Texture &Subject, bool NameIsShared) {
  const bool IsParsed = any_of(Subject.Declarations, [&](const Declaration &D) { return !D.isUnseen(); });
  for (Word Token : text(Unit).mentions(Subject.Name)) {
    const Place At = Token.place();
    auto IsDeclared = [&](const Declaration &D) { return D->Declarator.Text.contains(At); };
    if ((IsParsed && !isHidden(Token)) || Token.before() == "." || Token.before() == "->" || Token.before() == "#" ||
        Token.Text->isPasted(Token.Index) || any_of(Subject.Declarations, IsDeclared))
      continue;
    StringRef Callee = calleeOf(Token);
    const bool IsWholeArgument = is_contained({",", ")"}, Token.after());
    const bool IsFetched = isFetchFunction(Callee) && IsWholeArgument;
    if (!IsFetched && isDeclarator(Token) && Token.before() != "&")
      continue;
    if (isShadowed(Token) || Token.after() == "(" || Token.after() == "[" || Token.after() == "::")
      continue;
    const bool IsHostForm = Token.after() == "." || (isLegacyFunction(Callee) && IsWholeArgument);
    if (isLost(At) && !IsHostForm) {
      refuseForError(Unit, At, "this use of '" + Subject.Name + "'");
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
                   "has a name that also means something else here; parse the configuration that "
                   "reads it by naming its flags with --config");
    } else {
      if (NameIsShared)
        requireSlot(Subject, At, "code that was not parsed names it or its namesake");
      deviceMention(Unit, Subject, Token, NameSite{{Token.Text->span(Token.Index)}});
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
        if (Ends.empty() || !IsPassed || !(isFetchFunction(calleeOf(Token)) || all_of(Ends, OnDevice)))
          continue;
        const Regex Matches("^" + Pattern + "$");
        NameSite Name{{Text.span(First, Last)}, Text.isParameter(Last) ? NameSite::EndsInParameter : NameSite::Plain};
        for (int Id : Textures) {
          Texture &Subject = Whole.Textures[Id];
          if (!Matches.match(Subject.Name) ||
              (Pattern.find_first_not_of(".*") == std::string::npos && !isFetchFunction(calleeOf(Token))))
            continue;
          requireSlot(Subject, Token.place(), "in code that was not parsed, this macro may paste its name together");
          if (!WasExpanded)
            Subject.HiddenUses.push_back({Name, {}});
        }
      }
    }
  }
}

/// The `(` that follows the name at Index, past template arguments and a launch's configuration.
static int argumentList(const Outline &Text, int Index, bool IsLaunch) {
  int Next = Text.next(Index);
  if (Text.text(Next) == "<")
    Next = Text.next(Text.closer(Next));
  if (IsLaunch != (Text.text(Next) == "<<<"))
    return None;
  const int Level = Text.Tokens[Index].Paren;
  while (IsLaunch && Next != None && !(Text.text(Next - 1) == ">>>" && Text.Tokens[Next - 1].Paren == Level))
    Next = Text.text(Next) == ";" ? None : Text.next(Next);
  return Text.text(Next) == "(" ? Next : None;
}

bool HiddenText::hiddenCall(int Unit, Function &Subject, Word Token) {
  if (Whole.wasSeen(Token.place()) || isLost(Token.place()) || Subject.first().IsMethod || isDeclarator(Token) ||
      Token.before() == "::" || isShadowed(Token))
    return false;
  const bool IsLaunch = Subject.first().Runs == FunctionDecl::Kernel;
  const std::optional<From<FunctionDecl>> Caller = text(Unit).parsedFunction(Token);
  const int Paren = argumentList(*Token.Text, Token.Index, IsLaunch);
  if (!Caller || Paren == None || (*Caller)->HasInnerScopes || (*Caller)->Runs == FunctionDecl::HostDevice)
    return false;
  // With one function of that name, and no macro, the call can mean nothing else.
  const Facts &Found = Whole.facts(Caller->Parse);
  Call Record;
  for (auto [Local, D] : enumerate(Found.Functions)) {
    if (D.Name != Token.spelling())
      continue;
    if (&Whole.Functions[Whole.function(Caller->Parse, int(Local))] != &Subject ||
        !StringRef((*Caller)->Scope).starts_with(D.Scope))
      return false;
    Record.Callee = int(Local);
  }
  if (Record.Callee == None || text(Unit).isMacro(Token.spelling()))
    return false;
  Record.Where = (*Caller)->Where;
  Record.Where.At = Token.place();
  Record.Function = int(Caller->Is - Found.Functions.data());
  Record.IsLaunch = IsLaunch;
  Record.HasArguments = Token.Text->text(Token.Text->next(Paren)) != ")";
  if (IsLaunch)
    Record.Stream = std::nullopt;
  Record.Paren.Text = Token.Text->span(Paren);
  Subject.Callers.push_back({&Whole.UnseenCalls.emplace_back(std::move(Record)), Caller->Parse});
  return true;
}

void HiddenText::functionMentions(int Unit, Function &Subject) {
  auto Block = [&](Word Token, bool WasSeen) {
    std::vector<Word> Ends = text(Unit).destinations(Token, WasSeen);
    if (!WasSeen && Ends.empty() && &Token.Text->File != Whole.Units[Unit].Main)
      Ends.push_back(Token);
    for (Word End : Ends)
      if (Subject.first().Runs != FunctionDecl::Device || text(Unit).isOnDevice(End).value_or(true))
        Subject.Obstacle = {End.place(), "is named in code that was not parsed"};
  };
  for (Word Token : text(Unit).mentions(Subject.first().Name))
    if ((Subject.first().IsMethod || (Token.before() != "." && Token.before() != "->")) &&
        !hiddenCall(Unit, Subject, Token))
      Block(Token, !isHidden(Token));
  std::set<Place> InMacros;
  for (const From<Call> &C : Subject.Callers)
    if (C->Paren.Macro && Whole.Parses[C.Parse].Unit == Unit)
      InMacros.insert(C->Paren.Text.begin());
  for (const From<FunctionDecl> &D : Subject.Declarations)
    if (D->Paren.Macro && Whole.Parses[D.Parse].Unit == Unit)
      InMacros.insert(D->Paren.Text.begin());
  for (Place Paren : InMacros)
    Block(Word::at(Paren), true);
}

/// Whether Token is the name in a prototype, in a file that does not define that function.
static bool isForeignPrototype(Word Token) {
  auto Ends = [&](int Name, StringRef Mark) {
    const Outline &Text = *Token.Text;
    return Text.text(Text.next(Name)) == "(" && isDeclarator({&Text, Name}) &&
           Text.text(Text.next(Text.closer(Text.next(Name)))) == Mark;
  };
  return Ends(Token.Index, ";") &&
         none_of(Token.Text->mentions(Token.spelling()), [&](int Other) { return Ends(Other, "{"); });
}

/// Whether Text holds Name as a word, or as nvcc mangles it.
static bool namesSymbol(StringRef Text, StringRef Name) {
  return Regex(("(^|[^A-Za-z0-9_%.]|\\\\[nt]|[0-9]" + Twine(Name.size() % 10) + "|[LN]" + Twine(Name.size()) + ")" +
                Name + "([^A-DF-Za-z0-9_.]|$)")
                   .str())
      .match(Text);
}

void HiddenText::foreignMentions() {
  StringMap<std::vector<Function *>> Exported;
  for (Function &Each : Whole.Functions)
    if (Each.first().Runs != FunctionDecl::Host && !Each.first().LinkName.empty() && !Each.first().IsMethod)
      Exported[Each.first().Name].push_back(&Each);
  std::map<const SourceFile *, std::set<int>, ByPath> Readers;
  for (auto [Index, Each] : enumerate(Whole.Units))
    for (const SourceFile *File : Each.Files)
      Readers[File].insert(int(Index));

  for (const auto &Entry : Readers) {
    StringRef Bytes = Entry.first->bytes();
    if (none_of(ArrayRef<StringRef>{"__global__", "__device__", "asm", "cuModuleGet", "eReference"},
                [&](StringRef Part) { return Bytes.contains(Part); }))
      continue;
    const Outline &Text = Entry.first->outline();
    for (int Index = 0; Index < Text.size(); ++Index) {
      const Word Token{&Text, Index};
      const bool IsString = Token.token().Class == RawToken::String;
      if ((!IsString && !Text.isWord(Index)) || Token.token().InDirective || !Text.isLive(Index))
        continue;
      StringRef Spelling = Token.spelling().trim('"');
      if (auto Found = Exported.find(Spelling); Found != Exported.end())
        for (Function *Subject : Found->second)
          if (IsString ? Subject->first().IsExternC && calleeOf(Token) == "cuModuleGetFunction"
                       : isHidden(Token) && isForeignPrototype(Token))
            Subject->Obstacle = {Token.place(), "is also known to code that was not parsed"};

      Whole.UsesDriverLookUp |= Spelling == "cuModuleGetTexRef" || Spelling == "cuModuleGetSurfRef";
      if (!IsString)
        continue;
      const int Callee = Text.callee(Index);
      const bool IsAssembly = Text.text(Callee).contains("asm") || Text.text(Text.previous(Callee)).contains("asm");
      const bool IsLookUp = isLegacyFunction(Text.text(Callee)) || Text.text(Callee).starts_with("cuModuleGet");
      if (!IsLookUp && !(IsAssembly && Spelling.contains('[')) && !(IsAssembly && Spelling.contains(',')))
        continue;
      for (Texture &Subject : Whole.Textures) {
        if (!Spelling.contains(Subject.Name))
          continue;
        const bool IsInUnit = any_of(Subject.Units, [&](int Unit) { return Entry.second.count(Unit); });
        const bool IsBoundByName = !Subject.HostUses.empty() || Subject.HasHiddenHostUse;
        if (IsLookUp && Spelling == Subject.Name && (IsInUnit || !IsBoundByName))
          Whole.refuse(Subject, Token.place(),
                       "is looked up by a string, which no texture object can answer; pass its "
                       "address to the runtime, or a CUtexObject to the kernel");
        else if (IsAssembly && IsInUnit && namesSymbol(Spelling, Subject.Name))
          Whole.refuse(Subject, Token.place(),
                       "is named in inline PTX; replace the assembly with a fetch function "
                       "such as tex1Dfetch, then run again");
      }
    }
  }
}

void HiddenText::findMentions() {
  if (Whole.Textures.empty())
    return;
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

  // A macro that was expanded may be invoked in hidden text too.
  for (Texture &Subject : Whole.Textures) {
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

  std::map<const SourceFile *, std::set<int>> DeclaredIn;
  for (auto [Id, Each] : enumerate(Whole.Functions))
    for (const From<FunctionDecl> &D : Each.Declarations)
      if (D->Runs != FunctionDecl::Host && !Whole.facts(D.Parse).Textures.empty())
        DeclaredIn[D->Where.At.File].insert(int(Id));
  for (auto [Index, Each] : enumerate(Whole.Units))
    for (const SourceFile *File : Each.Files)
      if (auto Found = DeclaredIn.find(File); Found != DeclaredIn.end())
        for (int Id : Found->second)
          functionMentions(int(Index), Whole.Functions[Id]);
  // A pasted name that an error swallowed has no spelling to find.
  for (auto [Id, Each] : enumerate(Whole.Parses))
    for (const LostName &Name : Each.Found->Lost) {
      if (Name.Spelled)
        continue;
      for (auto [Local, D] : enumerate(Each.Found->Functions))
        if (D.Name == Name.Name)
          Whole.Functions[Each.FunctionOf[Local]].Obstacle = {Name.At, "is named in code that could not be parsed"};
      if (any_of(Each.Found->Textures, [&](const TextureDecl &D) { return D.Name == Name.Name; }))
        refuseForError(Each.Unit, Name.At, "this use of '" + Name.Name + "'");
    }
  // A function that an inactive branch declares is migrated with that branch.
  for (const Program::Parse &Each : Whole.Parses)
    for (const LostName &Callee : Each.Found->Undeclared)
      if (none_of(text(Each.Unit).mentions(Callee.Name), [&](Word Token) {
            return isDeclarator(Token) && !Whole.wasSeen(Token.place()) && !isLost(Token.place());
          }))
        Whole.Refusals[Each.Unit].push_back(
            {Callee.At, "this texture is passed to '" + Callee.Name + "', which is not declared"});
  foreignMentions();
}

} // namespace texmod
