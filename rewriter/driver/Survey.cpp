#include "driver/Survey.h"

#include "driver/Repeats.h"
#include "source/LegacyNames.h"
#include "source/Versions.h"
#include "source/Word.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

Survey::Readers Survey::needsParse(const SourceFile *File) {
  const auto [Entry, IsNew] = Needs.try_emplace(File, Readers::None);
  if (IsNew)
    for (const std::unique_ptr<Migration> &Each : Wanted)
      // A finding in a file that cannot be edited is not worth a parse.
      if (const Readers Own = Each->needsParse(*File); Own == Readers::All || File->isEditable() || File->isUtf16())
        Entry->second = std::max(Entry->second, Own);
  return Entry->second;
}

Survey::Readers Survey::needsParse(const FileSet &Files) {
  Readers Most = Readers::None;
  for (const SourceFile *File : Files)
    Most = std::max(Most, needsParse(File));
  return Most;
}

/// Drops the files that only a comment or a dead arm includes.
static void keepLiveIncludes(Unit &Subject) {
  for (std::vector<Place> &Lines : make_second_range(Subject.IncludedFrom))
    erase_if(Lines, [](Place Line) {
      const Word Hash = Line ? Word::at(Line) : Word();
      return Line && (Hash.spelling() != "#" || Hash.place() != Line || !Hash.Text->isLive(Hash.Index));
    });
  Subject.Files = filesReached(*Subject.Main, Subject.IncludedFrom, [](Place) { return true; });
}

/// Why the C file Subject stands in the way of the shim; empty if it does not.
static Cause readAsC(const Unit &Subject) {
  Condition IsC;
  for (StringRef Macro : {"__cplusplus", "__CUDACC__", "__NVCC__", "__CUDA_ARCH__"})
    IsC = IsC && !Condition::defined(Macro);
  for (const SourceFile *File : Subject.Files)
    for (int Token : File->isEditable() ? legacyTokens(*File) : std::vector<int>())
      if (!implies(IsC, !conditionAt(File->outline(), Token)) &&
          (File == Subject.Main || File->outline().text(Token).ends_with("Reference")))
        return {Reason::ReadAsC, File->outline().place(Token), {Subject.Main->path()}};
  return {};
}

Unit Survey::makeUnit(const UnitSpec &Spec) {
  Unit Result{Spec.Main, Spec.Is};
  Result.IsCuda = Spec.Kind == FileKind::Cuda || Spec.Kind == FileKind::Header;
  Result.IsHeader = Spec.Is == Unit::Orphan || Spec.Kind == FileKind::Header;
  Result.LacksIncludes = Spec.Included.LacksIncludes;
  Result.MissingIncludes = Spec.Included.Missing;
  for (const CompileFlags &Flags : Spec.Configurations)
    Result.Warnings += join(Flags.Warnings, " ") + " ";
  Result.IsTemplate = isTemplate(Spec.Main->path());
  if (Result.IsTemplate) {
    Result.Files = {Spec.Main};
    if (const std::vector<int> Legacy = legacyTokens(*Spec.Main); !Legacy.empty() && Result.isWanted())
      Result.Refusals.emplace_back(Reason::Generated, Spec.Main->outline().place(Legacy.front()));
    return Result;
  }
  Result.Files = Spec.Included.Files;
  Result.IncludedFrom = Spec.Included.IncludedFrom;
  if (needsParse(Result.Files) != Readers::None)
    keepLiveIncludes(Result);
  if (Cause Why = Spec.Kind == FileKind::C && Result.isWanted() ? readAsC(Result) : Cause())
    Result.Refusals.push_back(std::move(Why));
  return Result;
}

static bool canParse(const Unit &Subject, const UnitSpec &Spec) {
  return Subject.isWanted() && !Subject.IsTemplate && Spec.Kind != FileKind::C;
}

void Survey::addGivenUnits() {
  std::vector<UnitId> Chosen, Others;
  for (const UnitSpec &Spec : drop_begin(Sources.Units, Units.size()))
    if (const UnitId Id = Units.add(makeUnit(Spec)); canParse(Units[Id], Spec))
      (needsParse(Units[Id].Files) == Readers::All ? Chosen : Others).push_back(Id);

  // Where one unit that reads a file is enough, a CUDA unit sees the most of it.
  std::stable_partition(Others.begin(), Others.end(), [&](UnitId Id) { return Units[Id].IsCuda; });
  DenseSet<const SourceFile *> Covered;
  for (UnitId Id : Chosen)
    set_union(Covered, Units[Id].Files);
  for (UnitId Id : Others)
    if (any_of(Units[Id].Files,
               [&](const SourceFile *File) { return !Covered.count(File) && needsParse(File) != Readers::None; })) {
      set_union(Covered, Units[Id].Files);
      Chosen.push_back(Id);
    }
  parseUnlessRepeated(std::move(Chosen));
}

void Survey::parseUnlessRepeated(std::vector<UnitId> Pending) {
  constexpr size_t FewestParsed = 2; // Some rules are about what two units have in common.
  auto FilesToParse = [&](UnitId Id) {
    return to_vector(
        make_filter_range(Units[Id].Files, [&](const SourceFile *File) { return needsParse(File) == Readers::All; }));
  };
  std::map<decltype(FilesToParse({})), std::vector<UnitId>> Parsed;
  DenseSet<const SourceFile *> Covered;
  while (!Pending.empty()) {
    // Units that may repeat each other go in different rounds.
    std::map<decltype(FilesToParse({})), size_t> InRound;
    std::vector<UnitId> Round, Later;
    for (UnitId Id : Pending) {
      const auto Files = FilesToParse(Id);
      const auto Models = to_vector(make_filter_range(Parsed[Files], [&](UnitId Other) {
        return repeats(Units[Id], Sources.Units[Id], Units[Other], Sources.Units[Other], Explorers.at(Other).Wanted);
      }));
      auto IsNews = [&](const SourceFile *File) { return needsParse(File) != Readers::None && !Covered.count(File); };
      if (Models.size() >= FewestParsed && none_of(Units[Id].Files, IsNews)) {
        Units[Id].Repeated = Units[Models.front()].Main;
        Units[Id].Parses = Units[Models.front()].Parses;
        for (Facts &Copy : Units[Id].Parses)
          Copy.Meant = {};
      } else {
        (Files.empty() || ++InRound[Files] <= FewestParsed ? Round : Later).push_back(Id);
      }
    }
    parse(Round);
    for (UnitId Id : Round) {
      Parsed[FilesToParse(Id)].push_back(Id);
      set_union(Covered, Units[Id].Files);
    }
    Pending = std::move(Later);
  }
}

void Survey::updateGoals(UnitId Id) {
  Unit &Subject = Units[Id];
  for (const Facts &Found : Subject.Parses)
    Subject.Files.insert(make_first_range(Found.Text.Files).begin(), make_first_range(Found.Text.Files).end());
  Watchlist Words;
  for (const std::unique_ptr<Migration> &Each : Wanted)
    Each->watch(Subject, Words);
  Explorers.at(Id).Wanted = goalsOf(Subject, Words);
}

void Survey::parse(ArrayRef<UnitId> Chosen) {
  for (UnitId Id : Chosen) {
    std::vector<int64_t> Devices;
    for (const CompileFlags &Flags : Sources.Units[Id].Configurations) {
      Devices.push_back(OldestDevice);
      for (int64_t Architecture : Flags.Architectures)
        Devices.back() = std::max(Devices.back(), Architecture * 10);
    }
    Explorers.emplace(Id, std::move(Devices));
  }
  Clang.forEach(Chosen, [&](size_t Index) {
    Unit &Subject = Units[Chosen[Index]];
    for (size_t Flags = 0; Flags < Sources.Units[Chosen[Index]].Configurations.size(); ++Flags)
      if (Expected<Facts> Found = Clang.parse(Chosen[Index], {Flags}))
        Subject.Parses.push_back(std::move(*Found));
      else
        Subject.Refusals.push_back({Reason::ClangFailed, {Subject.Main, 0}, {toString(Found.takeError())}});
    updateGoals(Chosen[Index]);
  });
  explore(to_vector(make_filter_range(Chosen, [&](UnitId Id) { return !Units[Id].Parses.empty(); })));
}

/// The other units whose parse of an arm serves for Id too, since they have all the text that matters to it.
std::vector<UnitId> Survey::standIns(UnitId Id) const {
  const FileSet &Own = Explorers.at(Id).Wanted.Files;
  std::vector<UnitId> Found;
  for (const auto &[Other, Its] : Explorers) {
    if (Other == Id || Units[Other].IsCuda < Units[Id].IsCuda ||
        !std::includes(Its.Wanted.Files.begin(), Its.Wanted.Files.end(), Own.begin(), Own.end(), ByPath()))
      continue;
    // What the other has found in an arm may show that more of this unit matters.
    auto MattersToo = [&Files = Units[Other].Files, &Names = Its.Wanted.Names](const SourceFile *File) {
      return !Files.count(File) && any_of(Names.keys(), [&](StringRef Name) { return !File->mentions(Name).empty(); });
    };
    if (none_of(Units[Id].Files, MattersToo))
      Found.push_back(Other);
  }
  return Found;
}

/// Each round chooses in order and parses side by side, so the result does not depend on the number of threads.
void Survey::explore(ArrayRef<UnitId> Chosen) {
  for (;;) {
    std::vector<UnitId> Busy;
    std::vector<Configuration> Configs;
    for (UnitId Id : Chosen) {
      std::optional<std::vector<UnitId>> Others;
      auto IsLeftToOthers = [&](const Goal &Each) {
        return any_of(Others ? *Others : Others.emplace(standIns(Id)),
                      [&](UnitId Other) { return Explorers.at(Other).hasTakenOn(Units[Other], Each); });
      };
      if (std::optional<Configuration> Config = Explorers.at(Id).next(Units[Id], IsLeftToOthers)) {
        Busy.push_back(Id);
        Configs.push_back(std::move(*Config));
      }
    }
    if (Busy.empty())
      break;
    Clang.forEach(Busy, [&](size_t Index) {
      const UnitId Id = Busy[Index];
      Explorers.at(Id).judge(Units[Id], expectedToOptional(Clang.parse(Id, Configs[Index])));
      updateGoals(Id);
    });
  }
  for (UnitId Id : Chosen) {
    std::vector<UnitId> Triers = standIns(Id);
    Triers.push_back(Id);
    for (const auto &[Each, Matters] : Explorers.at(Id).Wanted.All) {
      bool HasFailed = false, HasSucceeded = false;
      for (UnitId Trier : Matters ? ArrayRef(Triers) : ArrayRef<UnitId>())
        if (const Explorer &Its = Explorers.at(Trier); !HasSucceeded && Its.hasTakenOn(Units[Trier], Each))
          (Its.hasFailed(Units[Trier], Each) ? HasFailed : HasSucceeded) = true;
      if (Matters && HasFailed && !HasSucceeded)
        Units[Id].Unchecked[Each.front()] = *Matters;
    }
  }
}

StringSet<> Survey::watchedNames() const {
  StringSet<> Names;
  for (const Explorer &Each : make_second_range(Explorers))
    set_union(Names, Each.Wanted.Names.keys());
  return Names;
}

Error Survey::addOrphans() {
  const Coverage Read(Units);
  const StringSet<> Names = watchedNames();
  auto IsOrphan = [&](const SourceFile *File) {
    bool IsRead = false;
    for (UnitId Id : Read.readersOf(File)) {
      if (Units[Id].isWanted() && (Units[Id].IsCuda || Units[Id].Main == File))
        return false;
      IsRead |= Units[Id].isWanted();
    }
    // A header that only the host compiler reads may hold device code for units that were not given.
    if (IsRead)
      return any_of(legacyTokens(*File), [&](int Token) { return !Read.wasSeen(File->outline().place(Token)); }) &&
             needsParse(File) == Readers::All;
    return needsParse(File) != Readers::None ||
           any_of(Names.keys(), [&](StringRef Name) { return !File->mentions(Name).empty(); });
  };
  std::vector<UnitSpec> Orphans;
  for (const SourceFile *File : make_filter_range(Sources.GivenSources, IsOrphan))
    if (Error Failed = Sources.orphan(*File).moveInto(Orphans.emplace_back()))
      return Failed;
  for (const UnitSpec &Each : Orphans)
    if (none_of(Orphans, [&](const UnitSpec &Other) {
          return Other.Included.Files.count(Each.Main) && !Each.Included.Files.count(Other.Main);
        }))
      Sources.Units.push_back(Each);
  addGivenUnits();
  // These parses may show more readers, whose callers are in other headers again.
  return Orphans.empty() ? Error::success() : addOrphans();
}

Error Survey::addOutsiders() {
  const StringSet<> Names = watchedNames();
  if (Names.empty())
    return Error::success();
  Expected<std::vector<UnitSpec>> Outsiders = Sources.outsiders(Names);
  if (!Outsiders)
    return Outsiders.takeError();
  for (UnitSpec &Spec : *Outsiders) {
    Units.add(makeUnit(Spec));
    Sources.Units.add(std::move(Spec));
  }
  return Error::success();
}

bool Survey::parseReadersOf(const FileSet &Edited) {
  auto WayOf = [&](UnitId Id) {
    return std::pair(Units[Id].IsCuda, to_vector(make_filter_range(Edited, [&](const SourceFile *File) {
                       return Units[Id].Files.count(File);
                     })));
  };
  std::set<decltype(WayOf({}))> Ways;
  for (UnitId Id : make_first_range(Explorers))
    Ways.insert(WayOf(Id));
  std::vector<UnitId> Chosen;
  for (UnitId Id : Units.ids())
    if (const auto Way = WayOf(Id); canParse(Units[Id], Sources.Units[Id]) && !Units[Id].Repeated &&
                                    !Way.second.empty() && Ways.insert(Way).second) {
      keepLiveIncludes(Units[Id]);
      Chosen.push_back(Id);
    }
  parse(Chosen);
  return !Chosen.empty();
}

} // namespace texmod
