// Works out the macros under which a unit takes given arms.
#pragma once

#include "driver/Goals.h"

namespace texmod {

class Deriver {
public:
  /// Device is the value of __CUDA_ARCH__ to prefer. Subject must outlive it, and must not gain parses meanwhile.
  Deriver(const Unit &Subject, int64_t Device);

  /// What a configuration may change, each level with those before it.
  enum class Freedom {
    Switches, ///< The macros that the sources leave to -D.
    Device,   ///< __CUDA_ARCH__.
    Sources,  ///< The macros that the sources define, which users change by editing them.
    Toolkit,  ///< Its version.
  };
  struct Result : Solution {
    Freedom Took = Freedom::Switches;
  };

  /// What must hold for the unit to take the arms of Wanted. Nothing if no #include leads to one of them.
  std::optional<Condition> conditionOf(const Goal &Wanted) const;

  /// The changes to the macros of From that make Test hold, with as little freedom as will do, and at most Most.
  Result reach(const Condition &Test, const Facts &From, const Pins &Fixed = {}, Freedom Most = Freedom::Toolkit) const;
  /// Changes, but with switches that lead to the right #define in place of macros that the sources define:
  ///
  ///     #ifdef DOUBLE
  ///     #define TEXELS_PER_VALUE 2 // For `#if TEXELS_PER_VALUE == 2`, this gives -DDOUBLE.
  Pins throughSwitches(const Condition &Test, const Facts &From, Pins Changes) const;
  /// Changes, and the present values of the other macros of Test: they may have others earlier in the unit.
  Pins withAllMacros(const Condition &Test, const Facts &From, Pins Changes) const;

private:
  std::optional<Condition> conditionOf(ArmRef Arm) const;
  std::optional<Freedom> freedomFor(llvm::StringRef Macro) const;
  /// The #defines of Macro, other than those that give it a default.
  std::vector<std::pair<const Outline *, const MacroDefinition *>> definitions(llvm::StringRef Macro) const;

  const Unit &Subject;
  int64_t Device;
  FileMap<Place> Entrances; ///< The #include to take to each file; empty if none is needed.
};

} // namespace texmod
