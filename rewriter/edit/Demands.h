// The rule by which text that is read several times is edited.
#pragma once

#include "model/Coverage.h"

namespace texmod {

/// New text, and how much of the shim it needs.
struct Code {
  std::string Text;
  ShimPart Needs = ShimPart::Nothing;

  Code(std::string Text = {}, ShimPart Needs = ShimPart::Nothing) : Text(std::move(Text)), Needs(Needs) {}
  Code(const char *Text) : Text(Text) {}
  static Code fromShim(const llvm::Twine &Text) { return {Text.str(), ShimPart::Whole}; }
  friend Code operator+(const Code &A, const Code &B) { return {A.Text + B.Text, std::max(A.Needs, B.Needs)}; }
};

/// What one reading of some text needs there.
struct Demand {
  Site Where;
  ParseId Parse; ///< Empty if it holds for the text whoever reads it.
  Code Wanted;   ///< Replaces Where. The same text or, for an insertion, nothing leaves it alone.
  Edit::Rank Order = Edit::Token;
};
using DemandId = Id<Demand>;

/// Macro expansions, template instantiations, units and configurations read the same text, which is edited once.
/// So each reading says what it needs there, even if that is nothing, and all must agree:
///
///     #define FETCH(t, i) tex1Dfetch(t, i)
///     FETCH(floats, i) + FETCH(ints, i) // One wants `tex1Dfetch<float>`, the other `tex1Dfetch<int>`.
class Demands {
public:
  explicit Demands(const Coverage &Read) : Read(Read) {}

  struct Clash {
    Cause Why;
    std::vector<DemandId> Parties;
  };

  DemandId add(Demand New);
  /// Why these demands on one place cannot all be met; empty if they can.
  Cause objection(llvm::ArrayRef<Demand> Together) const;
  /// The edits that are agreed; the other places become Clashes.
  std::vector<Edit> resolve(std::vector<Clash> &Clashes) const;

private:
  const Coverage &Read;
  Table<Demand> All;
  std::map<std::pair<Place, Edit::Rank>, std::vector<DemandId>> ByPlace;
};

} // namespace texmod
