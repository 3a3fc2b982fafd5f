#include "driver/Goals.h"

#include "source/Word.h"

#include "llvm/ADT/Sequence.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod {

bool isCostly(const Doubt &Cost) { return Cost.What != Doubt::UnknownName; }

namespace {

class GoalFinder {
public:
  explicit GoalFinder(const Unit &Subject) : Subject(Subject) {}

  Goals run(const Watchlist &Words) {
    for (StringRef Name : Words.Names.keys())
      watchName(Name);
    for (Place At : Words.Words)
      watchWord(Word::at(At));
    for (StringRef Name : Words.Members.keys())
      for (Word Token : mentions(Name))
        if (Token.isMember())
          watchWord(Token);
    for (StringRef Name : Words.Scopes.keys())
      for (Word Token : mentions(Name))
        if (Token.after() != "::" && Token.after() != "{" && !isOfLibrary(Token))
          watchChoice(Token);
    for (StringRef Name : Words.Dependencies.keys())
      watchDefinitions(Name, Stake::ParsedText);
    for (Span Text : Words.Texts)
      watchText(Text);
    for (Span Text : Words.OwnTexts)
      for (auto [Index, Arm] : enumerate(Text.File->outline().Branches))
        if (!Arm.IsDead && Text.contains({Text.File, Arm.Begin}))
          add({{Text.File, int(Index)}}, std::nullopt);
    // A build that the user has not described may set a switch that the code cannot do without.
    for (const Facts &Found : Subject.Parses)
      if (!Found.Config.IsDerived && any_of(Found.Doubts, isCostly))
        for (const Doubt &Unknown : Found.doubts(Doubt::UnknownName))
          watchDefinitions(Unknown.Name, std::nullopt);
    return std::move(Out);
  }

private:
  static ArmRef armOf(Word Token) { return {Token.file(), Token.token().Branch}; }

  /// A program defines these only for a compiler that lacks them, and so has no textures either.
  static bool isToolkits(StringRef Name) {
    static const Regex Known(
        "^(__(device|host|global|constant|shared|forceinline|noinline|inline|restrict|align|launch_bounds)__|"
        "inline|dim3|(u?(char|short|int|long|longlong)|float|double)[1-4])$");
    return Known.match(Name);
  }
  static bool isInAlias(Word Token) {
    return any_of(Token.statement(), [](Word Part) { return is_contained({"typedef", "using"}, Part.spelling()); });
  }

  /// As `detail` is in `thrust::system::detail`.
  static bool isOfLibrary(Word Token) {
    while (Token.before() == "::" && Token.Text->isWord(Token.previous().previous().Index))
      Token = Token.previous().previous();
    return is_contained({"std", "thrust", "cub", "boost"}, Token.spelling()) && Token.after() == "::";
  }

  void add(Goal New, std::optional<Stake> Matters) {
    std::optional<Stake> &Known = Out.All[std::move(New)];
    Known = std::max(Known, Matters);
  }

  std::vector<Word> mentions(StringRef Name) const { return texmod::mentions(Subject.Files, Name); }

  /// The names in the live #defines of Name.
  const std::vector<Word> &definitions(StringRef Name) {
    const auto [Entry, IsNew] = Definitions.try_emplace(Name);
    if (IsNew)
      for (const SourceFile *File : Subject.Files)
        if (File->holdsWord(Name))
          for (const MacroDefinition *Macro : File->outline().definitions(Name))
            Entry->second.push_back({&File->outline(), Macro->Name});
    return Entry->second;
  }

  bool wasSeen(Word Token) const {
    return any_of(Subject.Parses, [&](const Facts &Found) {
      const auto Read = Found.Text.Files.find(Token.file());
      return Read != Found.Text.Files.end() && Read->second.Seen[Token.token().Begin];
    });
  }

  bool wasExpanded(Word Definition) const {
    return any_of(Subject.Parses, [&](const Facts &Found) { return Found.Text.Expansions.count(Definition.place()); });
  }

  void watchName(StringRef Name) {
    if (!Out.Names.insert(Name).second)
      return;
    for (Word Token : mentions(Name)) {
      watchWord(Token);
      // `LAUNCH(kernel, out)` may be another call under another definition of LAUNCH.
      if (!Token.callee().empty() && !definitions(Token.callee()).empty())
        watchDefinitions(Token.callee(), Stake::ParsedText);
    }
  }

  void watchWord(Word Token) {
    Out.Files.insert(Token.file());
    add({armOf(Token)}, Stake::OwnText);
    if (StringRef Macro = Token.macro(); !Macro.empty()) {
      watchName(Macro);
      const std::vector<Word> &All = definitions(Macro);
      const bool IsInUse = any_of(All, [&](Word Definition) { return wasExpanded(Definition); });
      for (Word Definition : IsInUse ? ArrayRef(All) : ArrayRef<Word>())
        add({armOf(Definition)}, Stake::ParsedText);
    }
    if (wasSeen(Token))
      return;
    for (Word Invocation : Token.macro().empty() ? std::vector<Word>() : mentions(Token.macro()))
      add({armOf(Token), armOf(Invocation)}, std::nullopt);
    // A macro around it may drop its arguments, as `DEBUG_ONLY(check<<<1, 1>>>())` does.
    for (Word Inner = Token; Inner.token().Paren != None; Inner.Index = Inner.token().Paren)
      if (!Inner.callee().empty())
        for (Word Definition : definitions(Inner.callee()))
          add({armOf(Definition), armOf(Token)}, std::nullopt);
  }

  /// Watches the arms that define Name as a macro, a type or a constant, and likewise for what they build on.
  void watchDefinitions(StringRef Name, std::optional<Stake> Matters) {
    if (!Followed.emplace(Name, Matters).second || isToolkits(Name))
      return;
    std::vector<Word> Parts;
    for (Word Definition : definitions(Name)) {
      // -D could give such a default any value, so the plan never counts on one.
      const ArmRef Arm = armOf(Definition);
      add({Arm}, Arm.Index != None && Arm.branch().IsDefault && !Arm.branch().IsGuard ? std::nullopt : Matters);
      const MacroDefinition &Macro = **find_if(Definition.Text->definitions(Name), [&](const MacroDefinition *Each) {
        return Each->Name == Definition.Index;
      });
      for (int Index : seq(Macro.Body, Macro.End))
        // As the `__func__` of each compiler is in `#define CHECK(call) check(call, FUNCTION_NAME)`.
        if (StringRef Part = Definition.Text->text(Index);
            !Definition.Text->isParameter(Index) &&
            (Macro.Parameters.empty() || definitions(Part).empty() || !isPlainValue(Part)))
          Parts.push_back({Definition.Text, Index});
    }
    for (Word Token : mentions(Name))
      if (Token.macro().empty() && is_contained({";", "="}, Token.after()) && Token.isDeclarator() &&
          Token.Text->functionAround(Token.Index) == None && (Token.after() == "=" || isInAlias(Token))) {
        add({armOf(Token)}, Matters);
        Out.TypeFiles.insert(Token.file());
        append_range(Parts, Token.statement());
      }
    for (Word Part : Parts)
      if (Part.Text->isWord(Part.Index))
        watchDefinitions(Part.spelling(), Matters);
  }

  /// Token chooses a class or a namespace, as in `typedef Cached Reader;`. The other arms may choose others.
  void watchChoice(Word Token) {
    const std::vector<Branch> &Arms = Token.Text->Branches;
    for (auto [Index, Arm] : enumerate(Arms))
      if (Token.token().Branch != None && Arm.Group == Arms[Token.token().Branch].Group && !Arm.IsDead)
        add({{Token.file(), int(Index)}}, Stake::ParsedText);
    if (!Token.macro().empty())
      watchDefinitions(Token.macro(), Stake::ParsedText);
    else if (isInAlias(Token))
      for (Word Part : Token.statement())
        if (is_contained({";", "="}, Part.after()))
          watchDefinitions(Part.spelling(), Stake::ParsedText);
  }

  /// Whether Name is no macro, or one that is a whole number or a string in each arm. Such a value chooses no function.
  bool isPlainValue(StringRef Name, unsigned Depth = 0) {
    constexpr unsigned Deepest = 4;
    auto IsPlain = [&](Word Token) {
      if (!Token.Text->isWord(Token.Index))
        return Token.token().Class == RawToken::String || Token.spelling().find_first_of(".,;{[") == StringRef::npos;
      if (definitions(Token.spelling()).empty())
        return Token.spelling().contains_insensitive("__func") || Token.spelling().contains("FUNCTION__");
      return Depth < Deepest && isPlainValue(Token.spelling(), Depth + 1);
    };
    return all_of(definitions(Name), [&](Word Definition) {
      const int First = Definition.Index + 1;
      bool AllPlain = First < Definition.Text->size() && Definition.Text->Tokens[First].Macro != None;
      for (Word Token{Definition.Text, First}; AllPlain && Token.Index != None; Token = Token.next())
        AllPlain = IsPlain(Token);
      return AllPlain;
    });
  }

  void watchText(Span Text) {
    Out.Files.insert(Text.File);
    const Outline &Source = Text.File->outline();
    for (auto [Index, Arm] : enumerate(Source.Branches))
      if (!Arm.IsDead && (Text.contains({Text.File, Arm.Begin}) || Text.contains({Text.File, Arm.End})))
        add({{Text.File, int(Index)}}, Stake::ParsedText);
    for (int Index : seq(Source.at(Text.Begin), Source.at(Text.End)))
      if (Source.isWord(Index) && !Source.Tokens[Index].InDirective && !isPlainValue(Source.text(Index)))
        watchDefinitions(Source.text(Index), Stake::ParsedText);
  }

  const Unit &Subject;
  Goals Out;
  std::map<StringRef, std::vector<Word>> Definitions;
  std::set<std::pair<StringRef, std::optional<Stake>>> Followed;
};

} // namespace

Goals goalsOf(const Unit &Subject, const Watchlist &Words) { return GoalFinder(Subject).run(Words); }

} // namespace texmod
