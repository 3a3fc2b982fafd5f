#include "verify/Compare.h"

#include "source/Word.h"

using namespace llvm;

namespace texmod {
namespace {

class Comparison {
public:
  Comparison(const Facts &Before, const Facts &After, ArrayRef<const EditedFile *> Edited)
      : Before(Before), After(After) {
    for (const EditedFile *File : Edited)
      ByResult[&File->Result] = ByOriginal[&File->Original] = File;
  }

  std::vector<Cause> run(bool IsMigrated) {
    addNew(Before.Errors, After.Errors, Reason::ResultHasError);
    for (const auto &[Key, Error] : After.LibraryErrors)
      if (!Before.LibraryErrors.count(Key))
        addNew(Before.Errors, Error, Reason::ResultHasError);
    if (IsMigrated)
      addNew({}, After.Meant.LegacyUses, Reason::ResultKeepsLegacy);
    addNew(Before.Meant.HostCallsOnDevice, After.Meant.HostCallsOnDevice, Reason::ResultCallsHost);
    // After a new error, much else differs for that reason alone.
    if (Faults.empty()) {
      names();
      fetches();
    }
    return std::move(Faults);
  }

private:
  EditedFile::Origin originOf(Place At) const {
    const EditedFile *File = ByResult.lookup(At.File);
    return File ? File->originOf(At.Offset) : EditedFile::Origin{At, false};
  }

  /// Nothing if an edit wrote it.
  std::optional<Occurrence> originOf(const Occurrence &Token) const {
    const EditedFile::Origin Expanded = originOf(Token.Expanded), Spelled = originOf(Token.Spelled);
    return Expanded.IsNew || Spelled.IsNew ? std::nullopt : std::optional(Occurrence{Expanded.At, Spelled.At});
  }

  Entity originOf(const Entity &Meant) const { return {originOf(Meant.Declared).At, Meant.Detail}; }

  bool isReplaced(Place At) const {
    const EditedFile *File = ByOriginal.lookup(At.File);
    return File && File->isReplaced(At.Offset);
  }

  void add(Reason Why, const Occurrence &Token) {
    const Place Named = Token.Spelled ? Token.Spelled : Token.Expanded;
    if (Token.Expanded)
      Faults.push_back({Why, Token.Expanded, {Word::at(Named).spelling()}});
  }

  /// Adds a fault for each of New that is on a line with none of Old. The wording may change with the types.
  void addNew(ArrayRef<Note> Old, ArrayRef<Note> New, Reason Why) {
    auto LineOf = [](Place At) { return At ? Place{At.File, At.File->lineStart(At.Offset)} : At; };
    std::set<Place> Known;
    for (const Note &Each : Old)
      Known.insert(LineOf(Each.At));
    for (const Note &Each : New)
      if (const Place At = originOf(Each.At).At; Known.insert(LineOf(At)).second)
        Faults.push_back({Why, At ? At : Place{Before.Main, 0}, {Each.Message}});
  }

  /// Each name that no edit touched must stand for what it did.
  void names() {
    std::vector<std::pair<Occurrence, Entity>> Now, Changed;
    for (const auto &[Token, Meant] : After.Meant.Names)
      if (const std::optional<Occurrence> Origin = originOf(Token); Origin && !originOf(Meant.Declared).IsNew)
        Now.emplace_back(*Origin, originOf(Meant));
    llvm::sort(Now);
    const auto &Then = Before.Meant.Names;
    std::set_difference(Now.begin(), Now.end(), Then.begin(), Then.end(), std::back_inserter(Changed));
    // An error hides names, and not always the same ones.
    const bool AreComplete = Before.Errors.empty() && Before.LibraryErrors.empty();
    for (const Occurrence &Token : make_first_range(Changed))
      if (const auto Old = lower_bound(Then, std::pair(Token, Entity())); Old != Then.end() && Old->first == Token &&
                                                                          (AreComplete || Token.Spelled) &&
                                                                          !isReplaced(Old->second.Declared))
        add(Reason::ResultMeansOther, Token);
    // A new parameter may capture a name, which then is local and has no entry.
    for (const Occurrence &Token : make_first_range(Then))
      if (const auto New = lower_bound(Now, std::pair(Token, Entity()));
          AreComplete && Token.Spelled && (New == Now.end() || !(New->first == Token)) && !isReplaced(Token.Spelled) &&
          !isReplaced(Token.Expanded))
        add(Reason::ResultMeansOther, Token);
  }

  /// Each fetch must read the textures that it did, and give the same type.
  void fetches() {
    for (const auto &[Token, Now] : After.Meant.Fetches) {
      const std::optional<Occurrence> Origin = originOf(Token);
      const auto Then = Origin ? Before.Meant.Fetches.find(*Origin) : Before.Meant.Fetches.end();
      if (Then == Before.Meant.Fetches.end())
        continue;
      const Meanings::Fetch &Old = Then->second;
      const bool ReadsOther =
          any_of(Now.Textures, [&](const Entity &Each) { return !Old.Textures.count(originOf(Each)); });
      const bool GivesOther = any_of(Now.Results, [&](const std::string &Each) { return !Old.Results.count(Each); });
      if ((ReadsOther && !Old.Textures.empty()) || (GivesOther && !Old.Results.empty()))
        add(Reason::ResultFetchesOther, Then->first);
    }
  }

  const Facts &Before, &After;
  DenseMap<const SourceFile *, const EditedFile *> ByResult, ByOriginal;
  std::vector<Cause> Faults;
};

} // namespace

std::vector<Cause> compareParses(const Facts &Before, const Facts &After, ArrayRef<const EditedFile *> Edited,
                                 bool IsMigrated) {
  return Comparison(Before, After, Edited).run(IsMigrated);
}

} // namespace texmod
