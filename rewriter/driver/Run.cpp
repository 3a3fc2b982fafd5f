#include "driver/Run.h"

#include "checks/Checks.h"
#include "driver/Filter.h"
#include "edit/Apply.h"
#include "edit/ShimInclude.h"

using namespace llvm;

namespace texmod {

static bool isWanted(const Finding &Each, RepairLevel Repair) {
  return Each.Cure == Finding::Migration || (Each.Cure == Finding::SafeRepair && Repair != RepairLevel::None) ||
         (Each.Cure == Finding::FullRepair && Repair == RepairLevel::All);
}

/// Adds Fix to the edits of Result, whole or not at all.
static bool tryToAdd(const std::vector<Edit> &Fix, Outcome &Result) {
  std::map<const SourceFile *, std::vector<Edit>> Merged;
  for (const Edit &Each : Fix) {
    auto [Entry, IsNew] = Merged.try_emplace(Each.Range.File);
    if (IsNew && Result.Edits.count(Each.Range.File))
      Entry->second = Result.Edits[Each.Range.File];
    Entry->second.push_back(Each);
  }
  for (auto &[File, Edits] : Merged)
    if (!File->isEditable() || normalize(Edits))
      return false;
  for (auto &[File, Edits] : Merged)
    Result.Edits[File] = std::move(Edits);
  return true;
}

static std::vector<Finding> missingHeaders(const std::vector<Unit> &Units) {
  std::vector<Finding> Findings;
  std::set<StringRef> Named;
  for (const Unit &Each : Units)
    for (const Facts &Found : Each.Parses)
      for (const MissingHeader &Missing : Found.MissingHeaders)
        if (!Found.Textures.empty() && Missing.At && Named.insert(Missing.Name).second)
          Findings.push_back(
              {Finding::Remark, check::TextureReference.str(), Missing.At,
               Missing.message() + "; if it names a texture or calls what reads one, give its folder and run again"});
  return Findings;
}

Outcome decide(const std::vector<Unit> &Units, ArrayRef<const SourceFile *> Sources, const Policy &Rules,
               std::vector<Finding> Extra) {
  auto IsOff = [&](StringRef Check, Place At) { return !Rules.IsEnabled(Check) || (At && isNolint(Check, At)); };
  std::vector<Finding> Others = std::move(Extra);
  append_range(Others, checkText(Units, Sources));
  append_range(Others, checkLibraries(Units));
  append_range(Others, missingHeaders(Units));
  for (const Unit &Each : Units)
    for (const Facts &Found : Each.Parses)
      append_range(Others, Found.Findings);
  dropAmbiguousRenames(Units, Others);
  erase_if(Others, [&](const Finding &Each) { return IsOff(Each.Check, Each.At); });

  Outcome Result;
  Migration Textures;
  PlanOptions Planning = Rules.Planning;
  for (const Finding &Each : Others)
    if (Each.Realigns && isWanted(Each, Rules.Repair(Each.Check)))
      Planning.Realigned.insert(Each.Realigns);
  if (Rules.IsEnabled(check::TextureReference))
    Textures = migrate(Units, Planning, IsOff);
  Result.Textures = std::move(Textures.Textures);
  Result.Findings = std::move(Textures.Findings);
  for (Finding &Each : Result.Findings)
    Each.Applied = Each.Cure == Finding::Migration && tryToAdd(Each.Fix, Result);

  std::set<std::pair<Place, std::string>> Reported;
  std::stable_partition(Others.begin(), Others.end(), [](const Finding &Each) { return Each.Level == Finding::Error; });
  for (Finding &Each : Others) {
    if (!Reported.emplace(Each.At, Each.At ? Each.Check : Each.Message).second)
      continue;
    if (Each.Realigns && !Textures.Realigned.count(Each.Realigns)) {
      if (isWanted(Each, Rules.Repair(Each.Check)))
        Each.Notes.push_back(
            {Each.Realigns,
             "not repaired: that needs the parameter route, and launches whose stream is a plain expression"});
      Each.Fix.clear(); // It would not hold without the edits of the launches.
    }
    Each.Applied = isWanted(Each, Rules.Repair(Each.Check)) && !Each.Fix.empty() &&
                   none_of(Each.Fix, [&](const Edit &Part) { return Textures.LeftAlone.count(Part.Range.File); }) &&
                   tryToAdd(Each.Fix, Result);
    if (Each.Cure == Finding::Migration && !Each.Applied && !Textures.LeftAlone.count(Each.At.File)) {
      Each.Level = Finding::Error;
      Each.Notes.push_back({Each.At, Each.At.File->isEditable()
                                         ? "this cannot be edited together with the rest; run again"
                                         : "this file is outside the given folders"});
    }
    Result.Findings.push_back(std::move(Each));
  }

  // An include belongs to the fix of the first finding that needs the shim in that file.
  std::vector<Edit> All;
  std::map<const SourceFile *, Finding *> Owner;
  Finding *Fallback = nullptr;
  for (Finding &Each : Result.Findings)
    for (const Edit &Part : Each.Applied ? Each.Fix : std::vector<Edit>())
      if (needsShim(Part)) {
        All.push_back(Part);
        Owner.emplace(Part.Range.File, &Each);
        Fallback = Fallback ? Fallback : &Each;
      }
  Result.NeedsShim = !All.empty();
  for (const Edit &Line : includeShim(All, Units, Rules.ShimHeader))
    if (tryToAdd({Line}, Result))
      Owner.emplace(Line.Range.File, Fallback).first->second->Fix.push_back(Line);
  llvm::stable_sort(Result.Findings, [](const Finding &A, const Finding &B) { return A.At < B.At; });
  return Result;
}

} // namespace texmod
