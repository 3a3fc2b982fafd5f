#include "migrations/textures/plan/Deliveries.h"

#include "migrations/textures/plan/Plan.h"
#include "migrations/textures/plan/RawText.h"
#include "source/Word.h"

using namespace llvm;

namespace texmod {
namespace {

/// The functions that may lead to a read of one texture.
struct Reach {
  std::set<FunctionId> Functions;
  bool IsOnlyByName = true;     ///< Each call on the way shows in the facts.
  bool HasFreeOperator = false; ///< A library's template could call it without being given any code.
};

/// Whether code that no fact shows may lead to a reader: code with an error, as after a missing header, or an arm that
/// no configuration parsed. An arm that names a reader is known by that, but `table[i]` names none.
bool hasUnseenCode(const Unit &Home, const Reach &Readers) {
  if (any_of(Home.Parses, [](const Facts &Found) { return !Found.Errors.empty(); }))
    return true;
  if (Readers.IsOnlyByName)
    return false;
  for (const SourceFile *File : Home.Files)
    for (auto [Index, Arm] : enumerate(File->outline().Branches))
      if (const int Number = int(Index);
          File->isEditable() && !Arm.IsDead && !Arm.IsGuard &&
          none_of(Home.Parses, [&](const Facts &Found) { return Found.reached(File, Number); }))
        return true;
  return false;
}

class Planner {
public:
  explicit Planner(Plan &Chosen) : Chosen(Chosen), Whole(Chosen.Whole) {
    for (auto [Parse, Each] : Whole.Parses.entries())
      for (const Launch &Written : Each.Found->Launches)
        Launches.push_back({&Written, Parse});
  }

  Deliveries run() {
    std::map<TextureId, std::vector<From<Launch>>> Needs;
    for (TextureId Id : Chosen.Routes.ids())
      if (Chosen.Routes[Id].Way == Route::Slot)
        if (Cause Why = obstacle(Id, Needs[Id]))
          Chosen.stepDown(Id, Route::WaitingSlot, std::move(Why));
    shareWaiting();

    Deliveries Result;
    for (const auto &[Id, Readings] : Needs) {
      if (Chosen.Routes[Id].Way != Route::Slot)
        continue;
      for (UnitId Each : unitsOf(Id))
        Result.Units[Each].push_back(Id);
      for (From<Launch> Each : Readings)
        Result.Launches[Each->Close.Text].Textures.insert(Id);
    }
    for (From<Launch> Each : Launches)
      if (const auto Found = Result.Launches.find(Each->Close.Text); Found != Result.Launches.end())
        Found->second.Readings.push_back(Each);
    return Result;
  }

private:
  /// Those that can make the promise. Any other unit that has the texture gets a waiting slot, which is always right.
  std::vector<UnitId> unitsOf(TextureId Id) const {
    std::vector<UnitId> Found;
    for (UnitId Each : Whole.Textures[Id].Units)
      if (const Unit &Its = Whole.Units[Each]; Its.Role == Unit::Given && Its.IsCuda && !Its.IsHeader)
        Found.push_back(Each);
    return Found;
  }

  /// A unit's promise is for all of its slots.
  void shareWaiting() {
    for (bool Again = true; std::exchange(Again, false);) {
      std::map<UnitId, TextureId> Waiting;
      for (TextureId Id : Chosen.Routes.ids())
        if (Chosen.Routes[Id].Way == Route::WaitingSlot)
          for (UnitId Each : unitsOf(Id))
            Waiting.emplace(Each, Id);
      for (TextureId Id : Chosen.Routes.ids())
        for (UnitId Each : Chosen.Routes[Id].Way == Route::Slot ? unitsOf(Id) : std::vector<UnitId>())
          if (const auto Other = Waiting.find(Each); Other != Waiting.end()) {
            const Texture &First = Whole.Textures[Other->second];
            Again |=
                Chosen.stepDown(Id, Route::WaitingSlot, {Reason::BesideWaiting, First.first().Where.At, {First.Name}});
          }
    }
  }

  Reach reachOf(TextureId Id) const {
    const Texture &Subject = Whole.Textures[Id];
    Reach Result;
    std::vector<FunctionId> Found = Whole.readers(Id);
    bool IsUnparsed = Subject.NeedsSlot || !Subject.UnparsedReads.empty();
    StringSet<> Names;
    for (const From<Use> &U : Subject.Uses)
      Result.IsOnlyByName &= !U->Obstacle && Whole.around(U)->Runs != FunctionDecl::Host;
    for (FunctionId Reader : Found) {
      const Function &Its = Whole.Functions[Reader];
      IsUnparsed |= Its.Obstacle || any_of(Its.Callers, [](const From<Call> &C) {
                      return C->Escape && C->Escape.Why == Reason::ConfigurableCall;
                    });
      Result.IsOnlyByName &= !Chosen.signatureObstacle(Reader) && !Its.first().IsFoundByType;
      Result.HasFreeOperator |= !Its.first().IsMethod && StringRef(Its.first().Name).starts_with("operator");
      Names.insert(Its.first().Name);
    }
    for (UnitId Each : Subject.Units)
      IsUnparsed |= hasUnseenCode(Whole.Units[Each], Result);
    // With -DREAL=double a call may go to another function of its name.
    for (auto [Other, Its] : Whole.Functions.entries())
      if (any_of(Its.Declarations, [&](From<FunctionDecl> D) {
            return D->IsDefinition && Subject.Units.count(Whole.unitOf(D.Parse)) &&
                   (IsUnparsed || Names.contains(D->Name) || (!Result.IsOnlyByName && D->HasUnseenCalls));
          }))
        Found.push_back(Other);
    Whole.addCallers(Found);
    Result.Functions.insert(Found.begin(), Found.end());
    return Result;
  }

  /// Why the texture must wait; if it need not, Needy gets the launches that may read it.
  Cause obstacle(TextureId Id, std::vector<From<Launch>> &Needy) {
    const Texture &Subject = Whole.Textures[Id];
    const std::vector<UnitId> Units = unitsOf(Id);
    if (Units.empty() || Whole.Rules.SeesOneUnit)
      return {Reason::LaunchesElsewhere, Subject.first().Where.At};
    const Reach Reaching = reachOf(Id);
    for (UnitId Each : Units)
      if (Cause Why = unitObstacle(Each, Reaching))
        return Why;
    for (FunctionId Each : Reaching.Functions)
      if (Cause Why = Whole.Functions[Each].first().Runs == FunctionDecl::Kernel ? kernelObstacle(Each) : Cause())
        return Why;
    for (From<Launch> Each : Launches) {
      const bool IsOwn = is_contained(Units, Whole.unitOf(Each.Parse));
      // Without -rdc, a kernel reads only the slots of a unit that defines it.
      auto MayRead = [&](FunctionId Kernel) {
        return Reaching.Functions.count(Kernel) &&
               any_of(Whole.Functions[Kernel].DefinedIn, [&](UnitId Home) { return Subject.Units.count(Home); });
      };
      if (none_of(Each->Kernels,
                  [&](FunctionDeclId Kernel) { return Kernel ? MayRead(Whole.function(Each.Parse, Kernel)) : IsOwn; }))
        continue;
      if (Cause Why = launchObstacle(Each))
        return Why;
      Needy.push_back(Each);
    }
    return {};
  }

  /// Whether Orphan would bring other slots, launches or readers, if a flag had `#include BACKEND` choose it.
  bool wouldMatter(const Unit &Orphan, const Reach &Reaching) const {
    return any_of(Orphan.Parses,
                  [](const Facts &Found) { return !Found.Textures.empty() || !Found.Launches.empty(); }) ||
           any_of(Reaching.Functions,
                  [&](FunctionId Each) { return !Orphan.Main->mentions(Whole.Functions[Each].first().Name).empty(); });
  }

  Cause unitObstacle(UnitId Id, const Reach &Reaching) {
    const Unit &Subject = Whole.Units[Id];
    for (const Facts &Found : Subject.Parses) {
      if (Found.IsRdc)
        return {Reason::Relocatable, {Subject.Main, 0}};
      const LibraryCall &Launcher =
          Reaching.HasFreeOperator && Found.AnyLibraryCall.At ? Found.AnyLibraryCall : Found.LibraryCallWithCode;
      if (Launcher.At && (!Reaching.IsOnlyByName || Reaching.HasFreeOperator))
        return {Reason::LibraryLaunch, Launcher.At, {Launcher.Name}};
      if (Found.EarlierSlot && !Subject.Main->holdsWord(DeliveryMacro))
        return {Reason::BesideWaiting, Found.EarlierSlot, {Word::at(Found.EarlierSlot).spelling()}};
    }
    for (UnitId Includer : Whole.Read.readersOf(Subject.Main))
      if (Whole.Units[Includer].Role != Unit::Given || Whole.Units[Includer].Parses.empty())
        return {Reason::LaunchesElsewhere, {Whole.Units[Includer].Main, 0}};
    for (const Unit &Other : Subject.includesByMacro() ? ArrayRef<Unit>(Whole.Units) : ArrayRef<Unit>())
      if (Other.Role == Unit::Orphan && wouldMatter(Other, Reaching))
        return {Reason::LaunchesElsewhere, {Other.Main, 0}};
    const auto [Entry, IsNew] = Unparsed.try_emplace(Id);
    if (IsNew)
      Entry->second = unparsedLaunch(Whole, Id);
    return Entry->second ? Cause(Reason::UnparsedLaunch, Entry->second) : Cause();
  }

  Cause kernelObstacle(FunctionId Id) const {
    const Function &Kernel = Whole.Functions[Id];
    auto Because = [&](Place At) { return Cause(Reason::KernelEscapes, At, {Kernel.first().Name}); };
    for (const From<Call> &C : Kernel.Callers)
      if (C->Escape && C->Escape.Why == Reason::ThroughPointer)
        return Because(C->Where.At);
    for (const From<FunctionDecl> &D : Kernel.Declarations) {
      const bool InHeader = D->Where.At.File != Whole.facts(D.Parse).Main;
      if (D->IsExternC && (Kernel.Callers.empty() || Kernel.Obstacle))
        return Because(D->Where.At);
      if (InHeader && !D->IsDefinition && !D->LinkName.empty() && !D->IsMerged)
        return Because(D->Where.At);
    }
    if (Kernel.Obstacle && Kernel.Obstacle.Why == Reason::LoadedByName)
      return Because(Kernel.Obstacle.At);
    const Place At = mentionInOtherUnit(Whole, Kernel);
    return At ? Because(At) : Cause();
  }

  Cause launchObstacle(From<Launch> Written) const {
    if (!Written->Close || Written->IsOpen || (Written->Arguments == 4 && !Written->Stream) || !Written->Function ||
        Whole.around(Written)->Runs != FunctionDecl::Host)
      return {Reason::OddLaunch, Written->Where.At};
    return {};
  }

  Plan &Chosen;
  const Program &Whole;
  std::vector<From<Launch>> Launches;
  std::map<UnitId, Place> Unparsed;
};

} // namespace

Deliveries planDeliveries(Plan &Chosen) { return Planner(Chosen).run(); }

} // namespace texmod
