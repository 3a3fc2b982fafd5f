#include "migrations/removed/RemovedApi.h"

#include "migrations/removed/Search.h"
#include "source/Assembly.h"
#include "source/Versions.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace texmod {
namespace {

using namespace removed;

/// Whether today's GPUs compile the device code at At, which the parse Found of Home has seen.
bool isOnDevice(Place At, const Facts &Found, const Unit &Home) {
  if (Found.Config.isForDevice())
    return !Found.Config.isForOldDevice();
  // If the two sides differ, the device's has been parsed too, though not in each derived configuration.
  return Found.Config.IsDerived ? !asksAbout(conditionAt(At), DeviceMacro)
                                : none_of(Home.Parses, [](const Facts &Other) { return Other.Config.isForDevice(); });
}

void addParsedFindings(Search &Tree) {
  for (const Unit &Each : Tree.Known.Units)
    for (const Facts &Found : Each.Parses) {
      if (Found.Config.isForOldToolkit() || Found.Config.isForOldDevice())
        continue;
      copy_if(Found.Findings, std::back_inserter(Tree.Findings),
              [](const Finding &Use) { return Use.Check == check::RemovedApi; });
      for (Finding Use : Found.DeviceFindings) {
        // A switch around such code often stands for an old GPU, so the user may never build it.
        Use.Level = Found.Config.IsDerived ? Finding::Warning : Use.Level;
        if (isOnDevice(Use.At, Found, Each))
          Tree.Findings.push_back(std::move(Use));
      }
    }
}

/// Whether only an older toolkit compiles the text of Subject.
bool isForOldToolkit(const Finding &Subject, const Coverage &Read) {
  const Condition Compiled = conditionAt(Subject.At);
  // Without cuda.h, CUDA_VERSION is 0 under every toolkit.
  const bool IsTakenAnyway = !canHoldFrom(Compiled, OldestToolkit) && Read.wasSeenAsGiven(Subject.At);
  const Word Token = Word::at(Subject.At);
  return !IsTakenAnyway && (!Token.Text->isLive(Token.Index) || !canHoldFrom(Compiled, CurrentToolkit));
}

/// What is left of Entry's name in File, if that may paste it together: `GPU(ThreadExit)` for `#define GPU(x) cuda##x`.
StringRef pastedPart(const Row &Entry, const SourceFile &File) {
  StringRef Tail = Entry.Old;
  return Entry.Is == Row::Name && !Entry.New.empty() && Tail.consume_front("cuda") && !File.mentions(Tail).empty()
             ? Tail
             : "";
}

class RemovedApi : public Migration {
public:
  Readers needsParse(const SourceFile &File) const override {
    // Any caller may bring only some lanes to a shuffle.
    if (File.isEditable() && mayHaveWarpUse(File))
      return Readers::All;
    auto IsFound = [&](const Row &Entry) {
      return (Entry.Is >= Row::Intrinsic && Entry.Is != Row::Warp && !File.mentions(Entry.Old).empty()) ||
             !pastedPart(Entry, File).empty();
    };
    return any_of(rows(), IsFound) || mayNameSymbol(File) || mayCountOnOldThrust(File) ? Readers::One : Readers::None;
  }

  void inspect(clang::ASTContext &Context, TokenLog &Log, Facts &Out) const override {
    findUses(Context, Log, Out);
    findWarpUses(Context, Log, Out);
    findThrustUses(Context, Log, Out);
  }

  void watch(const Unit &Subject, Watchlist &Words) const override {
    for (const SourceFile *File : make_filter_range(Subject.Files, std::mem_fn(&SourceFile::isEditable))) {
      const bool HasWarpUse = mayHaveWarpUse(*File);
      for (const Row &Entry : rows())
        if (Entry.Is >= Row::Intrinsic && (Entry.Is != Row::Warp || (HasWarpUse && Entry.Old.starts_with("__"))) &&
            File->holdsWord(Entry.Old))
          (Entry.Is == Row::DeviceField ? Words.Members : Words.Names).insert(Entry.Old);
        else if (const StringRef Tail = pastedPart(Entry, *File); !Tail.empty())
          Words.Names.insert(Tail);
      // `card.clockRate` is known only in a configuration that declares `card`.
      if (any_of(rows(), [&](const Row &Entry) { return Entry.Is == Row::DeviceField && File->holdsWord(Entry.Old); }))
        for (int Index : File->mentions("cudaDeviceProp"))
          Words.Words.insert(File->outline().place(Index));
      for (const Assembly &Statement : HasWarpUse ? assembliesIn(*File) : std::vector<Assembly>())
        Words.Words.insert(Statement.Keyword.place());
    }
    for (const Facts &Found : Subject.Parses) {
      set_union(Words.Names, Found.Warp.Functions);
      Words.OwnTexts.insert(Found.Warp.Code.begin(), Found.Warp.Code.end());
    }
  }

  void propose(const Evidence &Known, Proposal &Out) override {
    Search Tree(Known);
    // Of two findings at one place the first counts, and the guesses about libraries say the least.
    for (auto Part : {checkNames, checkNpp, checkThrustIncludes, checkFields, checkHeaders, checkSdk, checkWarpUses,
                      addParsedFindings, checkLibraries, checkBuiltIns})
      Part(Tree);
    erase_if(Tree.Findings, [&](const Finding &Each) { return Each.At && isForOldToolkit(Each, Known.Read); });
    dropAmbiguousRenames(Tree);
    checkScripts(Tree);
    append_range(Out.Findings, Tree.Findings);
  }
};

} // namespace

std::unique_ptr<Migration> removedApiMigration() { return std::make_unique<RemovedApi>(); }

} // namespace texmod
