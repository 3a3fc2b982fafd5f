// Gives shuffles and votes their masks, in calls and in inline PTX.
//
// No one mask is right. With all lanes named, `if (lane < 16) x = __shfl_sync(...); __syncthreads();` hangs. With the
// active ones, a shuffle after a divergent loop reads lanes that have not caught up.
#include "migrations/removed/Search.h"
#include "source/Assembly.h"
#include "source/LegacyNames.h"
#include "source/Versions.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod::removed {

constexpr StringLiteral FullMask = "0xffffffff";

/// The instructions of Statement that lack `.sync`. Of each: its predicate, its name, and its `;`.
static std::vector<std::array<StringRef, 3>> unsyncedInstructions(const Assembly &Statement) {
  static const Regex Old("(@!?%*[A-Za-z_0-9]+ +)?(shfl|vote)\\.(up|down|bfly|idx|all|any|uni|ballot)\\.[^;]*(;)");
  std::vector<std::array<StringRef, 3>> Found;
  SmallVector<StringRef> Parts;
  for (StringRef Rest = Statement.Code; Old.match(Rest, &Parts); Rest = Rest.substr(Parts[0].end() - Rest.begin()))
    if (!Parts[0].contains(".sync"))
      Found.push_back({Parts[0].take_front(), Parts[2], Parts[4]});
  return Found;
}

static bool isCall(Word Name) { return Name.after() == "(" && isGlobalName(*Name.Text, Name.Index) && !declares(Name); }

bool mayHaveWarpUse(const SourceFile &File) {
  auto IsCalled = [&](const Row &Entry) {
    return any_of(mentions(File, Entry.Old), [&](Word Name) { return Entry.Old.starts_with("__") || isCall(Name); });
  };
  return any_of(rows(Row::Warp), IsCalled) ||
         any_of(assembliesIn(File), [](const Assembly &Each) { return !unsyncedInstructions(Each).empty(); });
}

static void add(Search &Tree, Place At, StringRef Name, Arrival Lanes, std::vector<Edit> Fix) {
  Tree.Findings.push_back(
      Lanes == Arrival::All
          ? finding(At, "'" + Name + "' needs a mask on the GPUs that CUDA 13 supports; all lanes arrive here",
                    std::move(Fix))
          : toReview({Reason::ActiveMask, At, {Name}}, check::RemovedApi, std::move(Fix)));
}

static void call(Search &Tree, Word Name, Arrival Lanes) {
  const Row &Entry = *lookUp(Name.spelling());
  if (Name.after() != "(" || Name.next().next().Index == None)
    return Tree.addFromText(finding(Name.place(), "'" + Entry.Old +
                                                      "' does not exist on the GPUs that CUDA 13 supports; use '" +
                                                      Entry.New + "' with the mask of the lanes that take part"));
  add(Tree, Name.place(), Entry.Old, Lanes,
      {{Name.span(), Entry.New.str()},
       {Name.next().next().span().before(), (Lanes == Arrival::All ? FullMask.str() : "__activemask()") + ", ",
        Edit::Specifier}});
}

/// `@p shfl.up.b32 a, b, 1, 0;` becomes `@p shfl.sync.up.b32 a, b, 1, 0, 0xffffffff;`.
static void assembly(Search &Tree, const Assembly &Statement, Arrival Lanes) {
  for (const auto &[Start, Name, End] : unsyncedInstructions(Statement)) {
    std::vector<Edit> Fix = {{Statement.textOf(Name).after(), ".sync"}};
    if (Lanes == Arrival::All) {
      Fix.push_back({Statement.textOf(End), ", " + FullMask.str() + ";"});
    } else {
      Fix.push_back({Statement.textOf(Start).before(), "{ .reg .b32 active_lanes; activemask.b32 active_lanes; "});
      Fix.push_back({Statement.textOf(End), ", active_lanes; }"});
    }
    add(Tree, Statement.textOf(Name).begin(), Name, Lanes, std::move(Fix));
  }
}

void checkWarpUses(Search &Tree) {
  // One edit serves every instantiation, expansion and unit, so the most cautious verdict counts.
  std::map<Place, Arrival> Uses;
  for (const Unit &Each : Tree.Known.Units)
    for (const Facts &Found : Each.Parses)
      if (!Found.Config.isForOldToolkit() && !Found.Config.isForOldDevice())
        for (const auto &[At, Lanes] : Found.Warp.Uses)
          Uses[At] = std::max(Uses[At], Lanes);

  // Text that no parse reached, such as an unused macro. Only the names that no program may take are certain there.
  for (const SourceFile *File : Tree.Files) {
    for (const Row &Entry : rows(Row::Warp))
      for (Word Name : mentions(*File, Entry.Old))
        if (Entry.Old.starts_with("__") && isCall(Name) && !Tree.Known.Read.wasSeen(Name.place()) &&
            !Tree.isOwn(Entry.Old, *File))
          Uses.emplace(Name.place(), Arrival::Unknown);
    for (const Assembly &Statement : assembliesIn(*File))
      Uses.emplace(Statement.Keyword.place(), Arrival::Unknown);
  }

  for (const auto &[At, Lanes] : Uses) {
    const Word Token = Word::at(At);
    const Condition Compiled = conditionAt(*Token.Text, Token.Index);
    if (none_of(ArrayRef<int64_t>{OldestDevice, 900, 1200},
                [&](int64_t Device) { return canHoldOn(Compiled, Device); }))
      continue;
    if (const std::optional<Assembly> Statement = Assembly::at(Token))
      assembly(Tree, *Statement, Lanes);
    else if (lookUp(Token.spelling()))
      call(Tree, Token, Lanes);
  }
}

} // namespace texmod::removed
