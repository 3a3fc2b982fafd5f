// The part of texmod-removed-api that holds back a rename where the old name may be the program's own.
#include "migrations/removed/RemovedApi.h"
#include "migrations/removed/RemovedNames.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace texmod {

using namespace removed;

bool removed::declares(const Outline &Text, int Name) {
  const int Around = Text.functionAround(Name), Before = Text.previous(Name);
  return (Text.isWord(Before) && !is_contained({"return", "else", "do"}, Text.text(Before))) ||
         (Around == None ? Text.Tokens[Name].Macro == None : Name < Text.Scopes[Around].Open);
}

/// Where Subject defines the old name in a way that its parses do not account for: as a macro that does more than
/// call the new one, or in a branch that none of them took.
static Place hiddenMeaning(const Unit &Subject, const Coverage &Read, const Renaming &Entry) {
  for (const SourceFile *File : Subject.Files) {
    if (!File->bytes().contains(Entry.Old))
      continue;
    const Outline &Text = File->outline();
    for (const MacroDefinition &Macro : Text.Macros)
      if (Text.text(Macro.Name) == Entry.Old && Text.isLive(Macro.Name) && !isForHip(Text, Macro) &&
          !(Text.text(Macro.Body) == Entry.New && all_of(seq(Macro.Body + 1, Macro.End), [&](int Index) {
              return Text.isParameter(Index) || is_contained({"(", ")", ","}, Text.text(Index));
            })))
        return Text.place(Macro.Name);
    for (int Name : lookUp(Intrinsics, Entry.Old) ? Text.mentions(Entry.Old) : ArrayRef<int>())
      if (Text.text(Text.next(Name)) == "(" && declares(Text, Name) && !Read.wasSeenAsGiven(Text.place(Name)))
        return Text.place(Name);
  }
  return {};
}

void removed::dropAmbiguousRenames(const Evidence &Known, std::vector<Finding> &Findings) {
  std::set<Place> Ambiguous;
  for (const Unit &Each : Known.Units)
    for (const Facts &Found : Each.Parses)
      Ambiguous.insert(Found.Ambiguous.begin(), Found.Ambiguous.end());
  std::map<StringRef, std::map<const SourceFile *, Place>> Meanings; // By name, and by a file that may see each.
  auto MeaningAt = [&](Place At) {
    StringRef Name = At.File->outline().text(At.File->outline().at(At.Offset));
    const Renaming *Entry = lookUp(Intrinsics, Name) ? lookUp(Intrinsics, Name) : lookUp(ThreadCalls, Name);
    auto [Seen, IsNew] = Meanings.try_emplace(Name);
    for (const Unit &Each : Known.Units)
      if (const Place Own = Entry && IsNew ? hiddenMeaning(Each, Known.Read, *Entry) : Place())
        for (const SourceFile *File : Each.Files)
          Seen->second.emplace(File, Own);
    return Seen->second[At.File];
  };
  for (Finding &Each : Findings) {
    if (Each.Fix.empty())
      continue;
    if (const Place Own = MeaningAt(Each.At))
      Each = {Finding::Error,
              Each.Check,
              Each.At,
              Each.Message,
              {{Own, "the program has its own of that name, which a rename would bypass; give that another name"}}};
    else if (Ambiguous.count(Each.At))
      Each = {Finding::Error,
              Each.Check,
              Each.At,
              Each.Message,
              {{Each.At, "this text may also stand for a name of the program's own; give any header that is missing, "
                         "or give that name an overload which does the same"}}};
  }
}

} // namespace texmod
