#include "migrations/textures/TextureMigration.h"

#include "migrations/textures/Report.h"
#include "migrations/textures/Watch.h"
#include "migrations/textures/emit/Emitter.h"
#include "migrations/textures/plan/Suspects.h"
#include "migrations/textures/plan/Unparsed.h"
#include "source/LegacyNames.h"

using namespace llvm;

namespace texmod {
namespace {

/// Plans the routes, drafts the edits, and remembers what the second parse found wrong with earlier proposals.
class TextureMigration : public Migration {
public:
  explicit TextureMigration(const Policy &Rules) : Rules(Rules) {}

  Readers needsParse(const SourceFile &File) const override {
    // Only a parse shows what `#include IMPLEMENTATION` brings.
    const bool MayHideTextures =
        (File.holdsWord("__global__") || File.holdsWord("__device__") || File.bytes().contains("<<<")) &&
        File.outline().includesByMacro();
    return legacyTokens(File).empty() && !MayHideTextures ? Readers::None : Readers::All;
  }

  void watch(const Unit &Subject, Watchlist &Words) const override { watchTextures(Subject, Words); }

  void propose(const Evidence &Known, Proposal &Out) override {
    Whole.emplace(Known, Rules);
    allowForUnparsedText(*Whole);
    allowForSymbols(*Whole);
    for (const Fault &Each : Incurable)
      Whole->Refusals[Each.In].push_back(Each.Why);
    plan(Out.Findings);

    const std::vector<Edit> Drafted = settledEdits();
    std::set<Place> Realigned;
    for (const Group &Each : formGroups(*Chosen, Drafted, *Whole))
      if (!Each.IsFallback && report(*Chosen, Each, Out))
        for (TextureId Id : Each.Textures)
          for (const Declaration &D : Whole->Textures[Id].Declarations)
            if (Chosen->Routes[Id].TakesStream)
              Realigned.insert(D->Where.At);
    for (Finding &Each : Out.Findings)
      if (Each.Realigns && !Realigned.count(Each.Realigns))
        withdrawRealignment(Each, Rules);
    Migrated = Out.Migrated;
  }

  bool stepDown(ArrayRef<Fault> Faults) override {
    if (!Migrated.count(Faults.front().In))
      return false;
    // One mistake often causes later errors, so only the faults that point most closely at a texture count.
    for (Nearness Level : {Nearness::SameExpression, Nearness::SameLine, Nearness::SameFunction, Nearness::SameUnit}) {
      bool Stepped = false;
      for (const Fault &Each : Faults)
        for (TextureId Id : suspects(*Chosen, Each, Level)) {
          if (Chosen->Routes[Id].Way == Route::WaitingSlot)
            continue;
          Steps[keyOf(Id)].emplace(Route(int(Chosen->Routes[Id].Way) + 1), Each.Why);
          Stepped = true;
        }
      if (Stepped)
        return true;
    }
    append_range(Incurable, Faults);
    return true;
  }

private:
  /// Names a texture in every proposal; its id changes as more units are parsed.
  using Key = std::pair<Place, std::string>;

  Key keyOf(TextureId Id) const { return {Whole->Textures[Id].first().Where.At, Whole->Textures[Id].Name}; }

  void plan(ArrayRef<Finding> Earlier) {
    std::set<Place> Realigned;
    for (const Finding &Each : Earlier)
      if (Each.Realigns && Rules.wantsFix(Each) && !Rules.isSuppressed(Each.Check, Each.At))
        Realigned.insert(Each.Realigns);
    Chosen.emplace(*Whole);
    for (auto [Id, Subject] : Whole->Textures.entries()) {
      Chosen->Routes[Id].IsRealigned =
          any_of(Subject.Declarations, [&](const Declaration &D) { return Realigned.count(D->Where.At); });
      for (const auto &[Way, Why] : Steps[keyOf(Id)])
        Chosen->stepDown(Id, Way, Why);
    }
  }

  /// Drafts the plan until it needs no more steps. That ends, since textures only step down.
  std::vector<Edit> settledEdits() {
    for (;;) {
      Chosen->settle();
      Draft Attempt = draft(*Chosen);
      if (Attempt.Steps.empty()) {
        for (auto &[Unit, Why] : Attempt.Refusals)
          Whole->Refusals[Unit].push_back(std::move(Why));
        return std::move(Attempt.Edits);
      }
      for (Draft::Step &Each : Attempt.Steps)
        Chosen->stepDown(Each.Texture, Each.Way, std::move(Each.Why));
    }
  }

  const Policy &Rules;
  std::map<Key, std::map<Route, Cause>> Steps;
  std::vector<Fault> Incurable; ///< Those that no route avoids.

  // The last proposal.
  std::optional<Program> Whole;
  std::optional<Plan> Chosen;
  std::set<UnitId> Migrated;
};

} // namespace

std::unique_ptr<Migration> textureMigration(const Policy &Rules) { return std::make_unique<TextureMigration>(Rules); }

} // namespace texmod
