// The one gate that decides whether text can be edited.
#pragma once

#include "migrations/textures/plan/Program.h"

namespace texmod {

/// Text that is read several times (by macro expansions, template instantiations, units and configurations)
/// is edited once. Each reading says what it needs there, even if that is nothing, and all must agree.
class Demands {
public:
  explicit Demands(const Program &Whole) : Whole(Whole) {}

  enum Remedy { UseTypedHandles, UseSlots, Refuse };
  struct Demand {
    Site Where;
    int Parse = None; ///< None for text that no parse reached.
    std::string Text; ///< What replaces Where; the same text or, for an insertion, nothing leaves it alone.
    Edit::Rank Order = Edit::Token;
    std::vector<int> Textures; ///< Whose route calls for it.
    Remedy IfImpossible = UseSlots;
  };
  struct Clash {
    Note Why;
    std::vector<const Demand *> Parties;
  };

  void add(Demand Wish) { ByPlace[{Wish.Where.Text.begin(), Wish.Order}].push_back(std::move(Wish)); }
  /// Why these readings cannot all have the same edit; empty if they can.
  std::string objection(llvm::ArrayRef<Demand> Readings) const;
  /// The edits that are agreed; the others become Clashes.
  std::vector<Edit> resolve(std::vector<Clash> &Clashes) const;

private:
  const Program &Whole;
  std::map<std::pair<Place, Edit::Rank>, std::vector<Demand>> ByPlace;
};

} // namespace texmod
