#include "migrations/textures/emit/Draft.h"

using namespace llvm;

namespace texmod {

void Draft::demand(Demand New, std::vector<TextureId> For, Route Otherwise) {
  [[maybe_unused]] const DemandId Id = Wishes.add(std::move(New));
  assert(Id == Retreats.nextId() && "each demand has its retreat");
  Retreats.add({std::move(For), Otherwise});
}

bool Draft::stepDown(TextureId Subject, Route Way, Cause Why) {
  if (Chosen.Routes[Subject].Way >= Way)
    return false;
  Steps.push_back({Subject, Way, std::move(Why)});
  return true;
}

void Draft::refuse(TextureId Subject, Cause Why) {
  Refusals.emplace_back(*Whole.Textures[Subject].Units.begin(), std::move(Why));
}

void Draft::finish() {
  std::vector<Demands::Clash> Clashes;
  Edits = Wishes.resolve(Clashes);
  for (const Demands::Clash &Each : Clashes) {
    bool HasWayOut = false;
    for (DemandId Party : Each.Parties)
      for (TextureId Subject : Retreats[Party].Textures)
        HasWayOut |= stepDown(Subject, Retreats[Party].Way, Each.Why);
    for (UnitId Reader : Whole.Read.readersOf(Each.Why.At.File))
      if (!HasWayOut && !Whole.Units[Reader].Parses.empty())
        Refusals.emplace_back(Reader, Each.Why);
  }
}

} // namespace texmod
