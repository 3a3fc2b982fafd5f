// Chooses the configurations of one unit, one by one, until each arm that matters is parsed or given up.
#pragma once

#include "driver/Derive.h"

namespace texmod {

class Explorer {
public:
  /// Devices has, for each of the unit's sets of flags, its value of __CUDA_ARCH__.
  explicit Explorer(std::vector<int64_t> Devices) : Devices(std::move(Devices)) {}

  Goals Wanted; ///< The caller keeps it up to date with the parses.

  /// The next configuration to parse Subject in, for goals other than those that IsLeftToOthers.
  std::optional<Configuration> next(const Unit &Subject, llvm::function_ref<bool(const Goal &)> IsLeftToOthers);
  /// Takes the parse of that configuration, or nothing if Clang failed, and adds it to Subject if it is sound.
  void judge(Unit &Subject, std::optional<Facts> Found);

  /// Whether it has reached Subject, is trying to, or has found that it cannot be parsed.
  bool hasTakenOn(const Unit &Home, const Goal &Subject) const;
  /// Whether its tries at Subject have all failed, or have left errors in it.
  bool hasFailed(const Unit &Home, const Goal &Subject) const;

private:
  /// How to try a goal next. Each failure moves it on.
  enum class Stage {
    Packed, ///< With as many others as are compatible, since each configuration costs a parse.
    Alone,  ///< From the configuration that came nearest to it.
    Forced, ///< With every macro of its conditions pinned.
    Failed,
    Impossible, ///< No compiler that reads this unit takes it.
  };

  std::optional<Configuration> deviceSide(const Unit &Subject, const Deriver &Solver, llvm::ArrayRef<Goal> Open);
  std::optional<Configuration> packed(const Unit &Subject, const Deriver &Solver, llvm::ArrayRef<Goal> Open);
  std::optional<Configuration> alone(const Unit &Subject, const Deriver &Solver, const Goal &Open);
  Deriver::Result reachAvoidingErrors(const Deriver &Solver, const Condition &Test, const Facts &From) const;
  bool isSound(const Unit &Subject, const Facts &Found) const;
  bool learnErrors(const Facts &Found);
  bool isNew(const Configuration &Config) { return Tried.emplace(Config.Flags, Config.Macros).second; }
  Stage stageOf(const Goal &Subject) const { return Stages.count(Subject) ? Stages.at(Subject) : Stage::Packed; }
  void moveOn(const Goal &Subject) { Stages[Subject] = Stage(int(stageOf(Subject)) + 1); }

  std::vector<int64_t> Devices;
  std::map<Goal, Stage> Stages;
  std::vector<Goal> Attempt; ///< What the configuration in progress is for.
  std::set<std::pair<size_t, Pins>> Tried;
  size_t PackSize = SIZE_MAX;
  std::set<ArmRef> Errors; ///< The arms with an #error that some parse has hit.
};

} // namespace texmod
