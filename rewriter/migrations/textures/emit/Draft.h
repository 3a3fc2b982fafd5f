// One attempt to turn a plan into edits.
#pragma once

#include "edit/Demands.h"
#include "migrations/textures/plan/Plan.h"

namespace texmod {

/// Collects what the emitters demand. Where a demand cannot be met, the textures behind it must step down.
class Draft {
public:
  explicit Draft(const Plan &Chosen) : Chosen(Chosen), Whole(Chosen.Whole), Wishes(Whole.Read) {}

  struct Step {
    TextureId Texture;
    Route Way;
    Cause Why;
  };

  const Plan &Chosen;
  const Program &Whole;

  /// If New cannot be met, the textures For step down to Otherwise. If none of them can, it is a refusal.
  void demand(Demand New, std::vector<TextureId> For = {}, Route Otherwise = Route::Slot);
  bool canMeet(llvm::ArrayRef<Demand> Together) const { return !Wishes.objection(Together); }
  /// Returns whether Subject is above Way, and so has a step to take.
  bool stepDown(TextureId Subject, Route Way, Cause Why);
  void refuse(TextureId Subject, Cause Why);
  /// Settles the demands.
  void finish();

  /// If there are any, the edits and refusals are void: the plan must take these steps, and be drafted again.
  std::vector<Step> Steps;
  std::vector<Edit> Edits;
  std::vector<std::pair<UnitId, Cause>> Refusals;

private:
  struct Retreat {
    std::vector<TextureId> Textures;
    Route Way;
  };
  Demands Wishes;
  Table<Demand, Retreat> Retreats;
};

} // namespace texmod
