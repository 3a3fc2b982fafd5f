#include "model/Policy.h"

#include "source/Filter.h"

using namespace llvm;

namespace texmod {

bool Policy::isSuppressed(StringRef Check, Place At) const { return !IsEnabled(Check) || (At && isNolint(Check, At)); }

bool Policy::wantsFix(const Finding &Subject) const {
  const RepairLevel Needed = Subject.Cure == Finding::SafeRepair ? RepairLevel::Safe : RepairLevel::All;
  return Subject.Cure == Finding::Migration || (Subject.Cure != Finding::Nothing && Repair(Subject.Check) >= Needed);
}

void withdrawRealignment(Finding &Subject, const Policy &Rules) {
  if (Rules.wantsFix(Subject))
    Subject.Notes.push_back(
        {Subject.Realigns,
         "not repaired: that needs the parameter route, and launches whose stream is a plain expression"});
  Subject.Fix.clear();
}

} // namespace texmod
