#include "driver/Schedule.h"

#include "checks/Checks.h"
#include "driver/ParseUnit.h"
#include "frontend/Collect.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace texmod {
namespace {

size_t weight(const UnitSpec &Spec) {
  size_t Bytes = 0;
  for (const SourceFile *File : Spec.Closure)
    Bytes += File->bytes().size();
  return Bytes;
}

/// Whether a C compiler skips Arm.
bool isHiddenFromC(const Branch *Arm) {
  StringRef Condition = Arm->Condition;
  return Condition.contains("CUDA") || Condition.contains("__cplusplus") || Condition.contains("NVCC");
}

class Scheduler {
public:
  Scheduler(Project &Sources, CheckFilter IsEnabled, unsigned Jobs, Progress Report)
      : Sources(Sources), IsEnabled(IsEnabled), Jobs(Jobs), Report(Report),
        Clang(*Sources.Sources, Sources.Cuda.flags(),
              [IsEnabled](clang::ASTContext &Context, TokenLog &Log, Facts &Out) {
                collectFacts(Context, Log, Out);
                runChecks(Context, Log, IsEnabled, Out);
              }) {}

  Expected<std::vector<Unit>> run() {
    addUnits();
    if (Error Failed = findOrphans())
      return Failed;
    addUnits();
    return std::move(Units);
  }

private:
  bool hasLegacy(const SourceFile *File) {
    auto [Entry, IsNew] = Legacy.try_emplace(File);
    return IsNew ? Entry->second = !legacyTokens(*File).empty() : Entry->second;
  }

  /// Makes a unit for each of the project's that has none yet, and parses those that can matter.
  void addUnits() {
    std::vector<size_t> Chosen, Others;
    for (const UnitSpec &Spec : drop_begin(Sources.Units, Units.size())) {
      Unit &Result = Units.emplace_back(Unit{Spec.Main, Spec.Is});
      copy_if(Spec.Closure, std::inserter(Result.Files, Result.Files.end()),
              [&](const SourceFile *File) { return File->isEditable() || File == Spec.Main; });
      if (Spec.Is > Unit::Orphan)
        continue;
      if (Result.isPattern()) {
        Result.Files = {Spec.Main};
        if (hasLegacy(Spec.Main))
          Result.Refusals.push_back({Spec.Main->outline().place(legacyTokens(*Spec.Main).front()),
                                     "the build makes a source from this file; migrate that source, and make the "
                                     "same changes here"});
        continue;
      }
      const bool HasLegacy = any_of(Spec.Closure, [&](const SourceFile *File) { return hasLegacy(File); });
      if (Spec.Kind != FileKind::C)
        (HasLegacy ? Chosen : Others).push_back(Units.size() - 1);
      else if (HasLegacy)
        refuseC(Result);
    }

    // For the checks, one unit that reads a file is enough; a CUDA unit sees the most of it.
    std::stable_partition(Others.begin(), Others.end(),
                          [&](size_t Index) { return Sources.Units[Index].Kind == FileKind::Cuda; });
    std::set<const SourceFile *> Covered;
    for (size_t Index : Chosen)
      Covered.insert(Sources.Units[Index].Closure.begin(), Sources.Units[Index].Closure.end());
    auto IsUnchecked = [&](const SourceFile *File) {
      return Covered.insert(File).second && mayDrawFindings(*File, IsEnabled);
    };
    for (size_t Index : Others)
      if (any_of(Units[Index].Files, IsUnchecked)) {
        Covered.insert(Sources.Units[Index].Closure.begin(), Sources.Units[Index].Closure.end());
        Chosen.push_back(Index);
      }
    parse(std::move(Chosen));
  }

  void parse(std::vector<size_t> Chosen) {
    // The largest first, so that no thread is left with a long one at the end.
    llvm::stable_sort(Chosen, [&](size_t A, size_t B) { return weight(Sources.Units[A]) > weight(Sources.Units[B]); });
    DefaultThreadPool Pool(hardware_concurrency(Jobs));
    std::mutex Lock;
    size_t Done = 0;
    for (size_t Index : Chosen)
      Pool.async([&, Index] {
        parseUnit(Clang, Sources.Units[Index], Units[Index]);
        std::lock_guard<std::mutex> Guard(Lock);
        Report(++Done, Chosen.size(), Sources.Units[Index].Path);
      });
    Pool.wait();
  }

  void refuseC(Unit &Result) {
    for (const SourceFile *File : Result.Files)
      for (int Token : legacyTokens(*File))
        if (none_of(File->outline().armsAround(Token), isHiddenFromC) &&
            (File == Result.Main || File->outline().text(Token).ends_with("Reference")))
          return Result.Refusals.push_back(
              {File->outline().place(Token), "the C file '" + Result.Main->path() +
                                                 "' reads this, but the shim is C++; compile it as C++ or exclude it"});
  }

  /// Adds to the project's units the given headers that matter and that no unit reached.
  Error findOrphans() {
    std::set<const SourceFile *> Reached;
    StringSet<> Readers;
    for (const Unit &Each : Units) {
      if (Each.Is == Unit::Given)
        Reached.insert(Each.Files.begin(), Each.Files.end());
      for (const Facts &Found : Each.Parses)
        for (int Reader : Found.readers())
          if (Found.Functions[Reader].Runs != FunctionDecl::Host && Found.Functions[Reader].Obstacle.empty())
            Readers.insert(Found.Functions[Reader].Name);
    }
    auto NamesReader = [&](const SourceFile &File) {
      return !Readers.empty() && any_of(seq(File.outline().size()),
                                        [&](int Index) { return Readers.contains(File.outline().text(Index)); });
    };
    std::vector<UnitSpec> Orphans;
    for (const SourceFile *File : Sources.GivenSources)
      if (!Reached.count(File) && (hasLegacy(File) || mayDrawFindings(*File, IsEnabled) || NamesReader(*File)))
        if (Error Failed = Sources.orphan(*File).moveInto(Orphans.emplace_back()))
          return Failed;
    for (const UnitSpec &Each : Orphans)
      if (none_of(Orphans, [&](const UnitSpec &Other) {
            return Other.Closure.count(Each.Main) && !Each.Closure.count(Other.Main);
          }))
        Sources.Units.push_back(Each);
    return Error::success();
  }

  Project &Sources;
  CheckFilter IsEnabled;
  unsigned Jobs;
  Progress Report;
  Parser Clang;
  std::vector<Unit> Units;
  std::map<const SourceFile *, bool> Legacy;
};

} // namespace

Expected<std::vector<Unit>> parseUnits(Project &Sources, CheckFilter IsEnabled, unsigned Jobs, Progress Report) {
  return Scheduler(Sources, IsEnabled, Jobs, Report).run();
}

} // namespace texmod
