#include "edit/Demands.h"

using namespace llvm;

namespace texmod {

static bool changesNothing(const Demand &Each) { return Each.Wanted.Text == Each.Where.Text.text(); }

DemandId Demands::add(Demand New) {
  assert(New.Where && "a demand needs text to edit");
  ByPlace[{New.Where.Text.begin(), New.Order}].push_back(All.nextId());
  return All.add(std::move(New));
}

Cause Demands::objection(ArrayRef<Demand> Together) const {
  const Demand &First = Together.front();
  const Place At = First.Where.Text.begin();
  if (all_of(Together, changesNothing))
    return {};
  if (!At.File->isEditable())
    return readOnly(At);
  const Reason Differ = First.Where.Macro ? Reason::MacroEditsDiffer : Reason::TextEditsDiffer;
  std::map<ParseId, std::set<unsigned>> Asking;
  for (const Demand &Each : Together) {
    if (Each.Wanted.Text != First.Wanted.Text || !(Each.Where.Text == First.Where.Text))
      return {Differ, At};
    Asking[Each.Parse].insert(Each.Where.Expansion);
  }
  // An expansion that asks for nothing wants the text as it is.
  if (First.Where.Macro)
    for (auto [Parse, Count] : Read.expansions(First.Where.Macro))
      if (Asking[Parse].size() != Count)
        return {Differ, At};
  return {};
}

std::vector<Edit> Demands::resolve(std::vector<Clash> &Clashes) const {
  std::vector<Edit> Edits;
  for (const auto &[Key, Parties] : ByPlace) {
    std::vector<Demand> Together;
    for (DemandId Party : Parties)
      Together.push_back(All[Party]);
    const Demand &First = Together.front();
    if (Cause Why = objection(Together))
      Clashes.push_back({std::move(Why), Parties});
    else if (!changesNothing(First))
      Edits.push_back({First.Where.Text, First.Wanted.Text, First.Order, First.Wanted.Needs});
  }
  return Edits;
}

} // namespace texmod
