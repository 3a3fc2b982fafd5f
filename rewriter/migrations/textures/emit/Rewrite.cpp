#include "migrations/textures/emit/Rewrite.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {

Rewrite::Rewrite(Plan &Chosen) : Chosen(Chosen), Whole(Chosen.Whole), Wishes(Whole) {
  declarations();
  signatures();
  calls();
  parameterUses();
  captures();
  slotUses();
  slotAliases();
  samplerChecks();
  for (auto [Id, Each] : enumerate(Whole.Parses))
    for (const Patch &Fixed : Each.Found->Patches)
      Wishes.add({Fixed.Where, int(Id), Fixed.Text, Fixed.Order, {}, Demands::Refuse});
  for (const Edit &Type : Whole.HiddenTypes)
    Wishes.add({{Type.Range}, None, Type.Text, Type.Order, {}, Demands::Refuse});
  resolve();
}

void Rewrite::refuse(int Id, Place At, const Twine &Why) {
  const Texture &Subject = Whole.Textures[Id];
  Refusals.emplace_back(*Subject.Units.begin(), Subject.about(At, Why));
}

void Rewrite::resolve() {
  std::vector<Demands::Clash> Clashes;
  append_range(Edits, Wishes.resolve(Clashes));
  for (const Demands::Clash &Each : Clashes) {
    bool Remedied = false;
    for (const Demands::Demand *Party : Each.Parties)
      for (int Texture : Party->Textures)
        Remedied |= Party->IfImpossible == Demands::UseTypedHandles ? Chosen.requireTyped(Texture)
                                                                    : Chosen.demote(Texture, Each.Why);
    PlanChanged |= Remedied;
    if (Remedied)
      continue;
    const char *Advice = Each.Why.At.File->isEditable() ? "; write it out for each use" : "; give its folder too";
    for (auto [Index, Other] : enumerate(Whole.Units))
      if (!Other.Parses.empty() && Other.Files.count(Each.Why.At.File))
        Refusals.emplace_back(int(Index),
                              Note{Each.Why.At, "an edit is needed here, but " + Each.Why.Message + Advice});
  }
}

} // namespace texmod
