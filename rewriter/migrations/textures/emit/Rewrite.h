// One attempt to turn a plan into edits.
#pragma once

#include "edit/Demands.h"
#include "migrations/textures/plan/Plan.h"

namespace texmod {

class Rewrite {
public:
  /// Changes the plan where its edits cannot be made. Then mustRetry() is true, and the edits are not valid.
  explicit Rewrite(Plan &Chosen);

  bool mustRetry() const { return PlanChanged; }
  std::vector<Edit> Edits;
  std::vector<std::pair<int, Note>> Refusals; ///< With their units.

private:
  // Rewrite.cpp
  void refuse(int Texture, Place At, const llvm::Twine &Why);
  void resolve();

  // Declarations.cpp
  void declarations();
  void statement(llvm::ArrayRef<std::pair<int, Declaration>> Declarators);
  void initializer(int Texture, const Declaration &D, llvm::StringRef Wrapper);

  // Parameters.cpp
  void signatures();
  void calls();
  void parameterUses();
  void capture(const Context &Inside, int Parse, int Texture);
  void captures();

  // Slots.cpp
  void slotUses();
  void slotAliases();
  void samplerChecks();

  Plan &Chosen;
  const Program &Whole;
  Demands Wishes;
  bool PlanChanged = false;
  std::map<std::pair<int, int>, std::map<int, std::string>> Captured; ///< By parse and lambda: textures' names.
};

/// The slot of the texture that Name spells.
std::string slotName(const NameSite &Name, llvm::StringRef Suffix);

inline Site before(const Site &Where) { return {Where.Text.before(), Where.Macro, Where.Expansion}; }
inline Site after(const Site &Where) { return {Where.Text.after(), Where.Macro, Where.Expansion}; }

} // namespace texmod
