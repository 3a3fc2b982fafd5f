#include "migrations/textures/plan/Suspects.h"

using namespace llvm;

namespace texmod {

/// The textures that are declared, read or passed in Text, by their places.
static std::map<Place, std::set<TextureId>> texturesIn(const Plan &Chosen, Span Text) {
  std::map<Place, std::set<TextureId>> Found;
  auto Add = [&](const auto &Facts, TextureId Id) {
    for (const auto &Fact : Facts)
      if (Text.contains(Fact->Where.At))
        Found[Fact->Where.At].insert(Id);
  };
  for (auto [Id, Each] : Chosen.Whole.Textures.entries()) {
    Add(Each.Declarations, Id);
    Add(Each.Uses, Id);
  }
  for (auto [Id, Each] : Chosen.Whole.Functions.entries())
    for (const Parameter &Passed : Chosen.Parameters[Id]) {
      Add(Each.Declarations, Passed.Texture);
      Add(Each.Callers, Passed.Texture);
    }
  return Found;
}

std::set<TextureId> suspects(const Plan &Chosen, const Fault &Subject, Nearness Level) {
  const Place At = Subject.Why.At;
  const Span Line{At.File, At.File->lineStart(At.Offset), At.File->lineEnd(At.Offset)};
  std::set<TextureId> Found;
  switch (Level) {
  case Nearness::SameExpression: // Clang points at a callee, or at one of its arguments.
    if (const auto Before = texturesIn(Chosen, {At.File, Line.Begin, At.Offset + 1}); !Before.empty())
      Found = Before.rbegin()->second;
    break;
  case Nearness::SameLine:
    for (const auto &[Where, Textures] : texturesIn(Chosen, Line))
      Found.insert(Textures.begin(), Textures.end());
    break;
  case Nearness::SameFunction: // The one around the fault, or one that its line names.
    for (auto [Id, Each] : Chosen.Whole.Functions.entries())
      for (const Parameter &Passed : Chosen.Parameters[Id])
        if (any_of(Each.Declarations,
                   [&](From<FunctionDecl> D) { return D->Extent.contains(At) || Line.text().contains(D->Name); }))
          Found.insert(Passed.Texture);
    break;
  case Nearness::SameUnit:
    for (auto [Id, Each] : Chosen.Whole.Textures.entries())
      if (Each.Units.count(Subject.In))
        Found.insert(Id);
    break;
  }
  return Found;
}

} // namespace texmod
