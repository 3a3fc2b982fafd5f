#include "edit/Demands.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {

static bool changesNothing(const Demands::Demand &Wish) { return Wish.Text == Wish.Where.Text.text(); }

std::string Demands::objection(ArrayRef<Demand> Readings) const {
  const Demand &First = Readings.front();
  if (all_of(Readings, changesNothing))
    return "";
  if (!First.Where.Text.File->isEditable())
    return "this file is outside the given folders";
  const char *Shared = First.Where.Macro ? "the expansions of this macro need different edits"
                                         : "this text is read several times, and needs different edits";
  if (any_of(Readings,
             [&](const Demand &Wish) { return Wish.Text != First.Text || !(Wish.Where.Text == First.Where.Text); }))
    return Shared;
  std::map<int, std::set<unsigned>> Asking;
  for (const Demand &Wish : Readings)
    Asking[Wish.Parse].insert(Wish.Where.Expansion);
  if (First.Where.Macro)
    for (auto [Parse, Count] : Whole.expansions(First.Where.Macro))
      if (Asking[Parse].size() != Count)
        return Shared;
  return "";
}

std::vector<Edit> Demands::resolve(std::vector<Clash> &Clashes) const {
  std::vector<Edit> Edits;
  for (const auto &[Key, Readings] : ByPlace) {
    if (std::string Why = objection(Readings); !Why.empty()) {
      Clashes.push_back({{Key.first, std::move(Why)}, {}});
      for (const Demand &Wish : Readings)
        Clashes.back().Parties.push_back(&Wish);
    } else if (!changesNothing(Readings.front())) {
      Edits.push_back({Readings.front().Where.Text, Readings.front().Text, Key.second});
    }
  }
  return Edits;
}

} // namespace texmod
