#include "driver/Explorer.h"

using namespace llvm;

namespace texmod {

/// Past this, the arms that are left go to the fallback.
constexpr size_t MostConfigurations = 32;

static bool reaches(const Facts &Found, const Goal &Subject) {
  return all_of(Subject, [&](ArmRef Arm) { return Found.reached(Arm.File, Arm.Index); });
}

static bool isReached(const Unit &Home, const Goal &Subject) {
  return any_of(Home.Parses, [&](const Facts &Found) { return reaches(Found, Subject); });
}

static ArmRef armAt(Place At) { return {At.File, At.File->outline().branchAt(At.Offset)}; }

static Configuration derivedFrom(const Facts &From, Pins Changes) {
  Configuration Result = From.Config;
  Result.IsDerived = true;
  Changes.merge(Result.Macros);
  Result.Macros = std::move(Changes);
  return Result;
}

bool Explorer::hasTakenOn(const Unit &Home, const Goal &Subject) const {
  return is_contained(Attempt, Subject) || stageOf(Subject) == Stage::Failed || isReached(Home, Subject);
}

bool Explorer::hasFailed(const Unit &Home, const Goal &Subject) const {
  if (!isReached(Home, Subject))
    return stageOf(Subject) == Stage::Failed;
  return all_of(Home.Parses, [&](const Facts &Found) {
    auto IsInside = [&](const Note &Error) { return armAt(Error.At) == Subject.front(); };
    return !reaches(Found, Subject) || (Found.Config.IsDerived && any_of(Found.Errors, IsInside));
  });
}

std::optional<Configuration> Explorer::next(const Unit &Subject, function_ref<bool(const Goal &)> IsLeftToOthers) {
  assert(Attempt.empty() && !Subject.Parses.empty() && "each configuration is judged before the next is chosen");
  std::vector<Goal> Open;
  for (const Goal &Each : make_first_range(Wanted.All))
    if (stageOf(Each) < Stage::Failed && !isReached(Subject, Each) && !IsLeftToOthers(Each))
      Open.push_back(Each);
  const Facts &Base = Subject.Parses.front();
  learnErrors(Base);
  const Deriver Solver(Subject, Devices[Base.Config.Flags]);
  if (std::optional<Configuration> Device = deviceSide(Subject, Solver, Open))
    return Device;
  if (Tried.size() >= MostConfigurations) {
    for (const Goal &Each : Open)
      Stages[Each] = Stage::Failed;
    return std::nullopt;
  }
  if (std::optional<Configuration> Config = packed(Subject, Solver, Open))
    return Config;
  for (const Goal &Each : Open)
    if (std::optional<Configuration> Config = alone(Subject, Solver, Each))
      return Config;
  // As given, the unit may stop at `#error "define SINGLE or DOUBLE"`.
  if (const Deriver::Result Mended = reachAvoidingErrors(Solver, {}, Base);
      !Mended.Changes.empty() && !Wanted.Files.empty() && isNew(derivedFrom(Base, Mended.Changes)))
    return derivedFrom(Base, Mended.Changes);
  return std::nullopt;
}

/// nvcc compiles each unit for the device too, so that is a given configuration. It is parsed only if it differs.
std::optional<Configuration> Explorer::deviceSide(const Unit &Subject, const Deriver &Solver, ArrayRef<Goal> Open) {
  if (!Subject.IsCuda || none_of(Subject.Files, [](const SourceFile *File) { return File->holdsWord(DeviceMacro); }))
    return std::nullopt;
  for (const Facts &Host : Subject.Parses) {
    if (Host.Config.IsDerived || Host.Config.isForDevice())
      continue;
    Configuration Device = Host.Config;
    Device.Macros[DeviceMacro.str()] = {Devices[Device.Flags]};
    auto IsTaken = [&](const Goal &Each) {
      const std::optional<Condition> Test = Solver.conditionOf(Each);
      return Test && asksAbout(*Test, DeviceMacro) &&
             valueWith(*Test, Host.Text.Switches, Device.Macros).value_or(0) != 0;
    };
    if ((!Host.DeviceFindings.empty() || any_of(Open, IsTaken)) && isNew(Device))
      return Device;
  }
  return std::nullopt;
}

Deriver::Result Explorer::reachAvoidingErrors(const Deriver &Solver, const Condition &Test, const Facts &From) const {
  Condition Safe = Test;
  for (ArmRef Arm : Errors)
    if (const std::optional<Condition> Hit = Solver.conditionOf(Goal{Arm}))
      Safe = Safe && !*Hit;
  const Deriver::Result Found = Solver.reach(Safe, From);
  return Found.Outcome == Solution::Found || Errors.empty() ? Found : Solver.reach(Test, From);
}

std::optional<Configuration> Explorer::packed(const Unit &Subject, const Deriver &Solver, ArrayRef<Goal> Open) {
  const Facts &Base = Subject.Parses.front();
  Condition All;
  Deriver::Result Pack;
  for (const Goal &Each : Open) {
    if (stageOf(Each) != Stage::Packed || Attempt.size() == PackSize)
      continue;
    const std::optional<Condition> Test = Solver.conditionOf(Each);
    const Deriver::Result Own = Test ? reachAvoidingErrors(Solver, *Test, Base) : Deriver::Result();
    if (Own.Outcome != Solution::Found || Own.Changes.empty()) {
      Stages[Each] = Own.Outcome == Solution::Impossible ? Stage::Impossible : Stage::Alone;
      continue;
    }
    // What is found under another toolkit or GPU does not hold for today's, so such goals keep to themselves.
    auto IsForToday = [](const Pins &Macros) {
      const Configuration Config{0, Macros};
      return !Config.isForOldToolkit() && !Config.isForOldDevice();
    };
    if (!Attempt.empty() && IsForToday(Own.Changes) != IsForToday(Pack.Changes))
      continue;
    const Deriver::Result Joint = Attempt.empty() ? Own : reachAvoidingErrors(Solver, All && *Test, Base);
    if (Joint.Outcome != Solution::Found || Joint.Took > std::max(Own.Took, Pack.Took))
      continue;
    All = All && *Test;
    Pack = Joint;
    Attempt.push_back(Each);
  }
  if (Attempt.empty())
    return std::nullopt;
  if (Configuration Config = derivedFrom(Base, Solver.throughSwitches(All, Base, Pack.Changes)); isNew(Config))
    return Config;
  for (const Goal &Each : std::exchange(Attempt, {}))
    moveOn(Each);
  return packed(Subject, Solver, Open);
}

/// The parse that took the innermost arm around Subject.
static const Facts &nearestParse(const Unit &Home, ArmRef Subject) {
  for (;; Subject.Index = Subject.branch().Parent) {
    for (const Facts &Found : Home.Parses)
      if (reaches(Found, {Subject}))
        return Found;
    if (Subject.Index == None)
      return Home.Parses.front();
  }
}

std::optional<Configuration> Explorer::alone(const Unit &Subject, const Deriver &Solver, const Goal &Open) {
  const std::optional<Condition> Test = Solver.conditionOf(Open);
  const Facts &From = nearestParse(Subject, Open.front());
  for (; stageOf(Open) < Stage::Failed; moveOn(Open)) {
    const Deriver::Result Found = Test ? reachAvoidingErrors(Solver, *Test, From) : Deriver::Result();
    if (Found.Outcome != Solution::Found)
      continue;
    Configuration Config =
        derivedFrom(From, stageOf(Open) == Stage::Forced ? Solver.withAllMacros(*Test, From, Found.Changes)
                                                         : Solver.throughSwitches(*Test, From, Found.Changes));
    if (Config.Macros != From.Config.Macros && isNew(Config)) {
      Attempt = {Open};
      return Config;
    }
  }
  return std::nullopt;
}

/// Returns whether Found hit an #error that is new.
bool Explorer::learnErrors(const Facts &Found) {
  bool IsNews = false;
  for (const Doubt &Hit : Found.doubts(Doubt::ErrorDirective))
    IsNews |= Errors.insert(armAt(Hit.At)).second;
  return IsNews;
}

/// Whether Found, which is derived, has lost nothing that the other parses have. Otherwise nobody builds it.
bool Explorer::isSound(const Unit &Subject, const Facts &Found) const {
  const bool IsLastTry = Attempt.size() == 1 && stageOf(Attempt.front()) == Stage::Forced;
  return all_of(make_filter_range(Found.Doubts, isCostly), [&](const Doubt &Cost) {
    auto HasItToo = [&](const Facts &Other) {
      return any_of(Other.doubts(Cost.What), [&](const Doubt &Same) { return Same.At == Cost.At; });
    };
    return any_of(Subject.Parses, HasItToo) ||
           (IsLastTry && Cost.What != Doubt::ErrorDirective && Cost.At && !isReached(Subject, {armAt(Cost.At)}));
  });
}

/// Whether Given lacks a switch that the code cannot do without, and Found has it.
static bool mends(const Facts &Found, const Facts &Given) {
  return Found.Config.Flags == Given.Config.Flags && Found.Errors.size() < Given.Errors.size() &&
         !Found.Config.isForOldToolkit() && !Found.Config.isForDevice() &&
         Found.Textures.size() >= Given.Textures.size() &&
         (Found.Textures.size() > Given.Textures.size() ||
          count_if(Found.Doubts, isCostly) < count_if(Given.Doubts, isCostly));
}

void Explorer::judge(Unit &Subject, std::optional<Facts> Found) {
  const bool IsAdded = Found && (!Found->Config.IsDerived || isSound(Subject, *Found));
  const bool HasLearned = Found && learnErrors(*Found);
  if (Found && Found->Config.IsDerived && mends(*Found, Subject.Parses.front())) {
    Found->Config.IsDerived = false;
    Subject.Parses.front() = std::move(*Found);
  } else if (IsAdded) {
    Subject.Parses.push_back(std::move(*Found));
  }
  const std::vector<Goal> Tries = std::exchange(Attempt, {});
  if (HasLearned)
    return;
  if (!IsAdded && Tries.size() > 1) {
    PackSize = Tries.size() / 2;
    return;
  }
  for (const Goal &Each : Tries)
    if (!isReached(Subject, Each))
      moveOn(Each);
}

} // namespace texmod
