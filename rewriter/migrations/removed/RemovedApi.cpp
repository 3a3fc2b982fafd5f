#include "migrations/removed/RemovedApi.h"

#include "migrations/removed/RemovedNames.h"
#include "source/Versions.h"
#include "source/Word.h"

using namespace llvm;

namespace texmod {
namespace {

using namespace removed;

/// The removed functions that only a parse can tell from the program's own.
auto ambiguousFunctions() {
  return map_range(concat<const Renaming>(Intrinsics, WarpFunctions, Reshaped),
                   [](const Renaming &Entry) { return StringRef(Entry.Old); });
}

Condition conditionAt(Place At) { return texmod::conditionAt(At.File->outline(), Word::at(At).Index); }

/// Whether today's GPUs compile the device code at At, which the parse Found of Home has seen.
bool isOnDevice(Place At, const Facts &Found, const Unit &Home) {
  if (Found.Config.isForDevice())
    return !Found.Config.isForOldDevice();
  // If the two sides differ, the device's has been parsed too, though not in each derived configuration.
  return Found.Config.IsDerived ? !asksAbout(conditionAt(At), DeviceMacro)
                                : none_of(Home.Parses, [](const Facts &Other) { return Other.Config.isForDevice(); });
}

class RemovedApi : public Migration {
public:
  Readers needsParse(const SourceFile &File) const override {
    auto IsNamed = [&](StringRef Word) { return !File.mentions(Word).empty(); };
    // The last two are what is left of a name that a macro pastes together.
    return any_of(Fields, IsNamed) || any_of(ambiguousFunctions(), IsNamed) || IsNamed("ThreadSynchronize") ||
                   IsNamed("ThreadExit")
               ? Readers::One
               : Readers::None;
  }

  void inspect(clang::ASTContext &Context, TokenLog &Log, Facts &Out) const override { findUses(Context, Log, Out); }

  void watch(const Unit &Subject, Watchlist &Words) const override {
    for (const SourceFile *File : Subject.Files) {
      auto IsHeld = [&](StringRef Word) { return File->isEditable() && File->holdsWord(Word); };
      Words.Names.insert_range(make_filter_range(ambiguousFunctions(), IsHeld));
      Words.Members.insert_range(make_filter_range(Fields, IsHeld));
    }
  }

  void propose(const Evidence &Known, Proposal &Out) override {
    std::vector<Finding> Findings = checkText(Known);
    append_range(Findings, checkLibraries(Known.Units));
    for (const Unit &Each : Known.Units)
      for (const Facts &Found : Each.Parses) {
        if (Found.Config.isForOldToolkit() || Found.Config.isForOldDevice())
          continue;
        copy_if(Found.Findings, std::back_inserter(Findings),
                [](const Finding &Use) { return Use.Check == check::RemovedApi; });
        for (Finding Use : Found.DeviceFindings) {
          // A switch around such code often stands for an old GPU, so the user may never build it.
          Use.Level = Found.Config.IsDerived ? Finding::Warning : Use.Level;
          if (isOnDevice(Use.At, Found, Each))
            Findings.push_back(std::move(Use));
        }
      }
    erase_if(Findings,
             [](const Finding &Each) { return Each.At && !canHoldFrom(conditionAt(Each.At), CurrentToolkit); });
    dropAmbiguousRenames(Known, Findings);
    append_range(Out.Findings, Findings);
  }
};

} // namespace

std::unique_ptr<Migration> removedApiMigration() { return std::make_unique<RemovedApi>(); }

} // namespace texmod
