#include "driver/Goals.h"

#include "source/Word.h"

#include "llvm/ADT/Sequence.h"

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
        if (Token.after() != "::" && Token.after() != "{")
          watchChoice(Token);
    for (StringRef Name : Words.Dependencies.keys())
      watchDefinitions(Name, Stake::ParsedText);
    for (Span Text : Words.Texts)
      watchText(Text);
    // A build that the user has not described may set a switch that the code cannot do without.
    for (const Facts &Found : Subject.Parses)
      if (!Found.Config.IsDerived && any_of(Found.Doubts, isCostly))
        for (const Doubt &Unknown : Found.doubts(Doubt::UnknownName))
          watchDefinitions(Unknown.Name, std::nullopt);
    return std::move(Out);
  }

private:
  static ArmRef armOf(Word Token) { return {Token.file(), Token.token().Branch}; }

  static bool isInAlias(Word Token) {
    return any_of(Token.statement(), [](Word Part) { return is_contained({"typedef", "using"}, Part.spelling()); });
  }

  void add(Goal New, std::optional<Stake> Matters) {
    std::optional<Stake> &Known = Out.All[std::move(New)];
    Known = std::max(Known, Matters);
  }

  std::vector<Word> mentions(StringRef Name) const {
    std::vector<Word> Found;
    for (const SourceFile *File : Subject.Files)
      for (int Index : File->mentions(Name))
        Found.push_back({&File->outline(), Index});
    return Found;
  }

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
    if (!Followed.emplace(Name, Matters).second)
      return;
    std::vector<Word> Parts;
    for (Word Definition : definitions(Name)) {
      add({armOf(Definition)}, Matters);
      const MacroDefinition &Macro = **find_if(Definition.Text->definitions(Name), [&](const MacroDefinition *Each) {
        return Each->Name == Definition.Index;
      });
      for (int Index : seq(Macro.Body, Macro.End))
        if (!Definition.Text->isParameter(Index))
          Parts.push_back({Definition.Text, Index});
    }
    for (Word Token : mentions(Name))
      if (Token.macro().empty() && is_contained({";", "="}, Token.after()) && Token.isDeclarator() &&
          Token.Text->functionAround(Token.Index) == None && (Token.after() == "=" || isInAlias(Token))) {
        add({armOf(Token)}, Matters);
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

  void watchText(Span Text) {
    Out.Files.insert(Text.File);
    const Outline &Source = Text.File->outline();
    for (auto [Index, Arm] : enumerate(Source.Branches))
      if (!Arm.IsDead && (Text.contains({Text.File, Arm.Begin}) || Text.contains({Text.File, Arm.End})))
        add({{Text.File, int(Index)}}, Stake::ParsedText);
    for (int Index : seq(Source.at(Text.Begin), Source.at(Text.End)))
      if (Source.isWord(Index) && !Source.Tokens[Index].InDirective && !definitions(Source.text(Index)).empty())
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
