#include "source/Solver.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

#include <set>

using namespace llvm;

namespace texmod {
namespace {

using Question = Condition::Question;
using Value = Condition::Value;

/// Macros at one step of the search. Those in Open have no value yet.
struct Assignment {
  const MacroValues &Current;
  Pins Changes;
  StringSet<> Open = {};

  Value evaluate(const Condition &Subject, unsigned Depth = 0) const {
    return Subject.evaluate([&](Question Asks, StringRef Macro) -> Value {
      constexpr unsigned Deepest = 6; // A macro may name itself.
      if (Open.contains(Macro))
        return std::nullopt;
      if (auto Pinned = Changes.find(Macro); Pinned != Changes.end())
        return Asks == Question::IsDefined ? Pinned->second.Number.has_value() : Pinned->second.Number.value_or(0);
      const auto Body = Current.find(Macro);
      if (Asks == Question::IsDefined)
        return Body != Current.end();
      if (Asks == Question::ResultOf || Depth == Deepest)
        return std::nullopt;
      return Body == Current.end() ? 0 : evaluate(Body->second, Depth + 1);
    });
  }
};

/// Tries the macros of a goal one by one, each at its current value first.
class Search {
public:
  Search(const Condition &Goal, const MacroValues &Current, const Pins &Fixed, Choices Allowed)
      : Goal(Goal), State{Current, Fixed} {
    survey(Goal);
    for (const auto &[Macro, Use] : Uses) {
      std::vector<Pin> Values = Fixed.count(Macro) ? std::vector<Pin>() : valuesFor(Use);
      if (!Values.empty())
        Allowed(Macro, Values);
      if (!Values.empty() && State.Open.insert(Macro).second)
        Variables.emplace_back(Macro, std::move(Values));
    }
  }

  Solution run() {
    Solution Result;
    // The macro that is decided last is the first to change. In `MODE == FAST` that should be MODE.
    if (!decide(Variables.size()))
      return {IsUnsure ? Solution::Unknown : Solution::Impossible, {}};
    for (const auto &Variable : Variables)
      if (auto Changed = State.Changes.find(Variable.first); Changed != State.Changes.end())
        Result.Changes.insert(*Changed);
    Result.Outcome = Solution::Found;
    return Result;
  }

private:
  struct MacroUse {
    bool IsCompared = false, IsCalled = false;
  };

  /// Notes the macros and numbers of Part, and of the bodies of the macros that it expands.
  void survey(const Condition &Part) {
    Part.forEachNumber([&](int64_t Number) { Numbers.insert(Number); });
    Part.forEachQuestion([&](Question Asks, StringRef Macro) {
      Uses[Macro].IsCalled |= Asks == Question::ResultOf;
      if (Asks != Question::ValueOf || std::exchange(Uses[Macro].IsCompared, true))
        return;
      if (auto Body = State.Current.find(Macro); Body != State.Current.end())
        survey(Body->second);
    });
  }

  std::vector<Pin> valuesFor(MacroUse Use) const {
    SetVector<int64_t, std::vector<int64_t>, std::set<int64_t>> Values;
    Values.insert(1);
    if (Use.IsCompared || Use.IsCalled) {
      Values.insert(0);
      for (int64_t Number : Numbers)
        for (uint64_t Step : {0ULL, 1ULL, ~0ULL})
          Values.insert(int64_t(uint64_t(Number) + Step));
      Values.insert(2); // For `A > B` and the like.
    }
    std::vector<Pin> Result;
    for (int64_t Number : Values)
      Result.push_back({Number, Use.IsCalled});
    Result.insert(Use.IsCompared || Use.IsCalled ? Result.end() : Result.begin(), Pin());
    return Result;
  }

  /// Whether values for the first Count variables make the goal hold. If so, State has them.
  bool decide(size_t Count) {
    constexpr unsigned MostSteps = 4000;
    const Value Result = ++Steps > MostSteps ? Value() : State.evaluate(Goal);
    if (Result)
      return *Result != 0;
    if (Count == 0 || Steps > MostSteps) {
      IsUnsure = true;
      return false;
    }
    const auto &[Macro, Values] = Variables[Count - 1];
    State.Open.erase(Macro);
    if (!Uses[Macro].IsCalled && decide(Count - 1))
      return true;
    for (const Pin &Each : Values) {
      State.Changes[Macro.str()] = Each;
      if (decide(Count - 1))
        return true;
    }
    State.Changes.erase(Macro.str());
    State.Open.insert(Macro);
    return false;
  }

  const Condition &Goal;
  Assignment State;
  MapVector<StringRef, MacroUse> Uses;
  SetVector<int64_t, std::vector<int64_t>, std::set<int64_t>> Numbers;
  std::vector<std::pair<StringRef, std::vector<Pin>>> Variables;
  unsigned Steps = 0;
  bool IsUnsure = false;
};

} // namespace

Solution solve(const Condition &Goal, const MacroValues &Current, const Pins &Fixed, Choices Allowed) {
  return Search(Goal, Current, Fixed, Allowed).run();
}

Value valueWith(const Condition &Subject, const MacroValues &Current, const Pins &Changes) {
  return Assignment{Current, Changes}.evaluate(Subject);
}

bool implies(const Condition &Premise, const Condition &Conclusion) {
  return solve(!Conclusion && Premise, {}, {}, [](StringRef, std::vector<Pin> &) {}).Outcome == Solution::Impossible;
}

} // namespace texmod
