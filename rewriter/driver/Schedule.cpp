#include "driver/Schedule.h"

#include "checks/Checks.h"
#include "facts/Collect.h"
#include "parse/Parse.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace texmod {
namespace {

/// Whether Token lies in an arm for which Test holds.
bool isUnder(const Outline &Text, int Token, function_ref<bool(const Branch &)> Test) {
  for (int Arm = Text.Tokens[Token].Branch; Arm != None; Arm = Text.Branches[Arm].Parent)
    if (Test(Text.Branches[Arm]))
      return true;
  return false;
}

/// Whether a parse with __CUDA_ARCH__ could see something that matters and that Host did not.
bool deviceSideDiffers(const Facts &Host) {
  if (none_of(Host.Seen, [](const auto &Entry) { return Entry.first->bytes().contains("__CUDA_ARCH__"); }))
    return false;
  StringSet<> Names;
  for (const TextureDecl &D : Host.Textures)
    Names.insert(D.Name);
  for (const FunctionDecl &D : Host.Functions)
    if (D.Runs != FunctionDecl::Host && !Host.Textures.empty())
      Names.insert(D.Name);
  if (!Host.DeviceFindings.empty())
    return true;
  for (const auto &[File, Seen] : Host.Seen) {
    const Outline &Text = File->outline();
    for (int Index = 0; Index < Text.size() && File->bytes().contains("__CUDA_ARCH__"); ++Index) {
      StringRef Word = Text.text(Index);
      if (Text.isWord(Index) && !Seen[Text.Tokens[Index].Begin] && !Text.Tokens[Index].InDirective &&
          Text.isLive(Index) && (Names.contains(Word) || isRemovedIntrinsic(Word)) &&
          isUnder(Text, Index, [](const Branch &Arm) { return StringRef(Arm.Condition).contains("__CUDA_ARCH__"); }))
        return true;
    }
  }
  return false;
}

/// Whether the bodies of library templates could matter: they may call a function that would gain a parameter.
bool needsLibraryBodies(const Facts &Found) {
  std::map<int, std::vector<int>> Callers;
  for (const Call &C : Found.Calls)
    if (C.Callee != None)
      Callers[Found.Functions[C.Callee].First].push_back(C.Function);
  SmallVector<int> Pending;
  for (const Use &U : Found.Uses)
    Pending.push_back(U.Function);
  for (std::set<int> Visited; !Pending.empty();) {
    const int Index = Pending.pop_back_val();
    if (Index == None || !Visited.insert(Index).second)
      continue;
    const FunctionDecl &Reader = Found.Functions[Index];
    if (Reader.IsFoundByType && Reader.Obstacle.empty() && Found.HasLibraryTemplates)
      return true;
    append_range(Pending, Callers[Reader.First]);
  }
  return false;
}

/// The macros that `#ifdef` asks for around the removed types that Found did not see.
std::vector<std::string> missingSwitches(const Facts &Found) {
  std::set<std::string> Flags;
  for (const auto &[File, Seen] : Found.Seen)
    for (int Token : legacyTokens(*File))
      if (const Outline &Text = File->outline(); !Seen[Text.Tokens[Token].Begin])
        isUnder(Text, Token, [&](const Branch &Arm) {
          StringRef Name = Arm.Condition;
          if (Name.consume_front("defined ") && Name.find_first_of("&| ") == StringRef::npos &&
              !Name.starts_with("_") && !Name.starts_with("WIN"))
            Flags.insert("-D" + Name.str());
          return false;
        });
  return {Flags.begin(), Flags.end()};
}

class Scheduler {
public:
  Scheduler(Project &Sources, unsigned Jobs, Progress Report)
      : Sources(Sources), Jobs(Jobs), Report(Report),
        Clang(*Sources.Sources, Sources.Cuda.flags(), [](clang::ASTContext &Context, TokenLog &Log, Facts &Out) {
          collectFacts(Context, Log, Out);
          runChecks(Context, Log, Out);
        }) {}

  bool hasLegacy(const SourceFile *File) {
    auto [Entry, IsNew] = Legacy.try_emplace(File);
    return IsNew ? Entry->second = !legacyTokens(*File).empty() : Entry->second;
  }

  /// Parses those of the units from First on that can matter.
  void run(size_t First, std::vector<Unit> &Units) {
    std::vector<size_t> Chosen;
    std::set<const SourceFile *> Covered;
    Units.resize(Sources.Units.size());
    for (const bool ForLegacy : {true, false})
      for (size_t Index = First; Index < Units.size(); ++Index) {
        const UnitSpec &Spec = Sources.Units[Index];
        Unit &Result = Units[Index];
        if (ForLegacy) {
          Result.Main = Spec.Main;
          Result.Is = Spec.Is;
          copy_if(Spec.Closure, std::inserter(Result.Files, Result.Files.end()),
                  [&](const SourceFile *File) { return File->isEditable() || File == Spec.Main; });
        }
        if (Spec.Is > Unit::Orphan)
          continue;
        if (Spec.Kind == FileKind::C) {
          if (ForLegacy)
            refuseC(Result);
          continue;
        }
        // For the checks, one unit that reads a file is enough.
        if (ForLegacy ? none_of(Spec.Closure, [&](const SourceFile *File) { return hasLegacy(File); })
                      : none_of(Result.Files, [&](const SourceFile *File) { return isUnchecked(File, Covered); }))
          continue;
        Covered.insert(Spec.Closure.begin(), Spec.Closure.end());
        Chosen.push_back(Index);
      }

    // The largest first, so that no thread is left with a long one at the end.
    llvm::stable_sort(Chosen, [&](size_t A, size_t B) { return weight(Sources.Units[A]) > weight(Sources.Units[B]); });
    DefaultThreadPool Pool(hardware_concurrency(Jobs));
    std::mutex Lock;
    size_t Done = 0;
    for (size_t Index : Chosen)
      Pool.async([&, Index] {
        parse(Sources.Units[Index], Units[Index]);
        std::lock_guard<std::mutex> Guard(Lock);
        Report(++Done, Chosen.size(), Sources.Units[Index].Path);
      });
    Pool.wait();
  }

  bool isUnchecked(const SourceFile *File, std::set<const SourceFile *> &Covered) {
    if (Covered.count(File))
      return false;
    return mayDrawFindings(*File) || !Covered.insert(File).second;
  }

private:
  static size_t weight(const UnitSpec &Spec) {
    size_t Bytes = 0;
    for (const SourceFile *File : Spec.Closure)
      Bytes += File->bytes().size();
    return Bytes;
  }

  void refuseC(Unit &Result) {
    for (const SourceFile *File : Result.Files)
      for (int Token : hasLegacy(File) ? legacyTokens(*File) : std::vector<int>())
        if (!isUnder(File->outline(), Token,
                     [](const Branch &Arm) {
                       return StringRef(Arm.Condition).contains("CUDA") ||
                              StringRef(Arm.Condition).contains("__cplusplus") ||
                              StringRef(Arm.Condition).contains("NVCC");
                     }) &&
            (File == Result.Main || File->outline().text(Token).ends_with("Reference")))
          return Result.Refusals.push_back(
              {File->outline().place(Token), "the C file '" + Result.Main->path() +
                                                 "' reads this, but the shim is C++; compile it as C++ or exclude it"});
  }

  void parse(const UnitSpec &Spec, Unit &Result) {
    for (const CompileFlags &Flags : Spec.Configurations) {
      ParseJob Job{Spec.Main, Spec.Path, Flags.forClang()};
      if (is_contained({"c++20", "c++23"}, StringRef(Flags.Standard)))
        Job.Standard = "gnu++20";
      else if (!Flags.Standard.empty() && Flags.Standard != "c++17")
        Job.Standard = "gnu++14";
      Job.IsCuda = Spec.Kind == FileKind::Cuda;
      Job.IsRdc = Flags.IsRdc;
      for (unsigned Architecture : Flags.Architectures)
        Job.Architecture = std::max(Job.Architecture, Architecture * 10);

      auto Attempt = [&]() -> std::optional<Facts> {
        Expected<Facts> Found = Clang.parse(Job);
        if (Found && Job.SkipsLibraryBodies && needsLibraryBodies(*Found)) {
          Job.SkipsLibraryBodies = false;
          Found = Clang.parse(Job);
        }
        if (Found)
          return std::move(*Found);
        Result.Refusals.push_back(
            {{Spec.Main, 0}, toString(Found.takeError()) + "; exclude it, or migrate it by hand"});
        return std::nullopt;
      };
      std::optional<Facts> Host = Attempt();
      if (!Host)
        continue;
      // A build that the user has not described may define a switch that the code cannot do without.
      const bool IsLacking = !Host->Errors.empty() || Host->Textures.empty();
      if (const std::vector<std::string> Switches = missingSwitches(*Host); IsLacking && !Switches.empty()) {
        ParseJob Guess = Job;
        append_range(Guess.Flags, Switches);
        if (std::optional<Facts> Better = expectedToOptional(Clang.parse(Guess));
            Better &&
            (Better->Errors.size() < Host->Errors.size() ||
             (Better->Errors.size() == Host->Errors.size() && Better->Textures.size() > Host->Textures.size()))) {
          if (Host->Errors.empty())
            Result.Parses.push_back(std::move(*Host));
          Host = std::move(Better);
          Job = std::move(Guess);
        }
      }
      Job.ForDevice = Job.IsCuda && deviceSideDiffers(*Host);
      Result.Parses.push_back(std::move(*Host));
      if (std::optional<Facts> Device = Job.ForDevice ? Attempt() : std::nullopt)
        Result.Parses.push_back(std::move(*Device));
      append_range(Result.Parses.back().Findings, Result.Parses.back().DeviceFindings);
    }
    for (const Facts &Found : Result.Parses)
      for (const auto &Entry : Found.Seen)
        Result.Files.insert(Entry.first);
  }

  Project &Sources;
  unsigned Jobs;
  Progress Report;
  Parser Clang;
  std::map<const SourceFile *, bool> Legacy;
};

} // namespace

Expected<std::vector<Unit>> parseUnits(Project &Sources, unsigned Jobs, Progress Report) {
  Scheduler Work(Sources, Jobs, Report);
  std::vector<Unit> Units;
  Work.run(0, Units);

  std::set<const SourceFile *> Reached;
  for (const Unit &Each : Units)
    if (Each.Is == Unit::Given)
      Reached.insert(Each.Files.begin(), Each.Files.end());
  std::vector<UnitSpec> Orphans;
  for (const SourceFile *File : Sources.GivenSources)
    if (!Reached.count(File) && (Work.hasLegacy(File) || mayDrawFindings(*File)))
      if (Error Failed = Sources.orphan(*File).moveInto(Orphans.emplace_back()))
        return Failed;
  const size_t First = Units.size();
  for (const UnitSpec &Each : Orphans)
    if (none_of(Orphans, [&](const UnitSpec &Other) {
          return Other.Closure.count(Each.Main) && !Each.Closure.count(Other.Main);
        }))
      Sources.Units.push_back(Each);
  Work.run(First, Units);
  return Units;
}

} // namespace texmod
