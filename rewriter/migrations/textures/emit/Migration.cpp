#include "migrations/textures/emit/Migration.h"

#include "edit/Apply.h"
#include "migrations/textures/emit/ArrayFrees.h"
#include "migrations/textures/emit/Refusals.h"
#include "migrations/textures/emit/Renames.h"
#include "migrations/textures/emit/Rewrite.h"
#include "source/LegacyNames.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {
namespace {

class Migrator {
public:
  Migrator(const std::vector<Unit> &Units, const PlanOptions &Options, Suppression IsSuppressed)
      : Units(Units), Whole(Units, Options), Chosen(Whole), Groups(Units.size()), IsSuppressed(IsSuppressed) {}
  Migration run();

private:
  void rewrite();
  void renames();
  void arrayFrees();
  void formGroups();
  bool isFallback(ArrayRef<int> Members, ArrayRef<int> Textures) const;
  void report(ArrayRef<int> Members, ArrayRef<int> Textures, Migration &Result);
  Finding refusal(int Unit, const Note &Why) const;
  void add(const std::vector<Edit> &More) {
    for (const Edit &Each : More)
      Edits[Each.Range.File].push_back(Each);
  }
  bool isMigrated(const Unit &Each) const { return !Each.Parses.empty() || !Each.Refusals.empty(); }

  const std::vector<Unit> &Units;
  Program Whole;
  Plan Chosen;
  std::map<const SourceFile *, std::vector<Edit>, ByPath> Edits;
  std::map<const SourceFile *, std::vector<int>> Legacy; ///< The tokens of the removed API, by file.
  /// Units that share an edited file, a texture or a function are migrated together or not at all.
  IntEqClasses Groups;
  std::map<const SourceFile *, int> Owner; ///< For each edited file, a unit whose group decides on it.
  Suppression IsSuppressed;
};

void Migrator::rewrite() {
  for (;; Chosen.settle()) {
    Rewrite Attempt(Chosen);
    if (Attempt.mustRetry())
      continue;
    add(Attempt.Edits);
    for (auto &[Unit, Why] : Attempt.Refusals)
      Whole.Refusals[Unit].push_back(std::move(Why));
    return;
  }
}

void Migrator::renames() {
  for (auto [Index, Each] : enumerate(Units)) {
    if (!isMigrated(Each))
      continue;
    for (const SourceFile *File : Each.Files) {
      auto [Entry, IsNew] = Legacy.try_emplace(File);
      if (IsNew)
        Entry->second = legacyTokens(*File);
      if (IsNew && File->isEditable())
        add(renameLegacyApi(*File));
      auto WasSeen = [&](int Token) { return Whole.wasSeen(File->outline().place(Token)); };
      if (auto Seen = find_if(Entry->second, WasSeen); !File->isEditable() && Seen != Entry->second.end())
        Whole.Refusals[Index].push_back({File->outline().place(*Seen),
                                         "this header uses the removed API, but is "
                                         "outside the given folders; give its folder too"});
    }
  }
}

void Migrator::arrayFrees() {
  for (const auto &[File, Writers] : filesThatMayFree(Chosen)) {
    const std::vector<Edit> Twins = renameArrayFrees(*File);
    add(Twins);
    ArrayRef<int> Pasted = File->mentions("FreeArray");
    for (int Writer : Writers) {
      if (!Twins.empty())
        Groups.join(Owner.emplace(File, Writer).first->second, Writer);
      if (!Pasted.empty())
        Whole.Refusals[Writer].push_back({File->outline().place(Pasted.front()),
                                          "the shim must know when this array is freed; write cudaFreeArray out"});
    }
  }
}

void Migrator::formGroups() {
  std::map<StringRef, int> Linked;
  std::vector<int> Exporting, Importing;
  for (auto [Index, Each] : enumerate(Units)) {
    bool HasLegacy = false, HasTextures = false, Exports = false;
    for (const SourceFile *File : Each.Files) {
      const bool IsLegacy = Legacy.count(File) && !Legacy[File].empty();
      HasLegacy |= IsLegacy;
      if (!isMigrated(Each) && !(Each.Is == Unit::Bystander && IsLegacy))
        continue;
      if (Edits.count(File))
        Groups.join(Owner.emplace(File, Index).first->second, Index);
      if (Each.Is == Unit::Bystander && Edits.count(File))
        Whole.Refusals[Index].push_back({{Each.Main, 0},
                                         "this file also includes '" + sys::path::filename(File->path()).str() +
                                             "', which must change; give it too"});
    }
    for (const Facts &Found : Each.Parses) {
      HasTextures |= !Found.Textures.empty();
      Exports |= any_of(Found.HostUses, [](const HostUse &U) { return U.Does == HostUse::Escapes; });
      for (const std::string &Name : Found.LegacyLinkage)
        Groups.join(Linked.emplace(Name, Index).first->second, Index);
    }
    if (Exports)
      Exporting.push_back(int(Index));
    // It can only be binding the textures of other units, whose addresses it gets somehow.
    if (HasLegacy && !HasTextures && Each.Is == Unit::Given && isMigrated(Each) && !Legacy[Each.Main].empty())
      Importing.push_back(int(Index));
  }
  if (!Importing.empty() && !Exporting.empty())
    for (int Index : concat<int>(Exporting, Importing))
      Groups.join(Index, Exporting.front());
  for (const Texture &Subject : Whole.Textures)
    for (int Index : Subject.Units)
      Groups.join(Index, *Subject.Units.begin());
  for (auto &[File, List] : Edits)
    if (std::optional<Place> At = normalize(List))
      Whole.Refusals[Owner.at(File)].push_back({*At, "two edits overlap here; write this code without macros"});
}

Finding Migrator::refusal(int Unit, const Note &Why) const {
  Finding Result{Finding::Error, check::TextureReference.str(), Why.At, Why.Message};
  if (!Whole.Unparsed.count(Why.At))
    return Result;
  constexpr size_t MostMissing = 3;
  for (const Facts &Found : Units[Unit].Parses) {
    if (Found.Errors.empty() || !Result.Notes.empty())
      continue;
    auto Nearest = find_if(reverse(Found.Errors), [&](const Note &Error) {
      return Error.At.File == Why.At.File && Error.At.Offset < Why.At.File->lineEnd(Why.At.Offset);
    });
    Result.Notes.push_back(Nearest == Found.Errors.rend() ? Found.Errors.front() : *Nearest);
    for (const MissingHeader &Missing : ArrayRef(Found.MissingHeaders).take_front(MostMissing))
      Result.Notes.push_back({Missing.At, Missing.message() + "; name its folder with -I after `--`"});
  }
  return Result;
}

/// Whether these units have been ported already, and keep their references only for CUDA 11.
bool Migrator::isFallback(ArrayRef<int> Members, ArrayRef<int> Textures) const {
  auto IsTexture = [&](Place At) {
    StringRef Name = At.File->outline().text(At.File->outline().at(At.Offset));
    return any_of(Textures, [&](int Id) { return Whole.Textures[Id].Name == Name; });
  };
  bool HasLegacy = false;
  for (int Index : Members) {
    const Unit &Each = Units[Index];
    // Without cuda.h that macro is 0 under every toolkit.
    auto IsOld = [&](const Branch *Arm) {
      return Arm->IsOld &&
             (!StringRef(Arm->Condition).contains("CUDA_VERSION") ||
              any_of(Each.Files, [](const SourceFile *File) { return File->bytes().contains("cuda.h"); }));
    };
    if (any_of(Each.Parses, [&](const Facts &Found) { return any_of(Found.UnknownNames, IsTexture); }))
      return false;
    for (const SourceFile *File : Each.Files)
      for (int Token : Legacy.count(File) ? Legacy.at(File) : std::vector<int>()) {
        if (Whole.wasSeen(File->outline().place(Token)) || none_of(File->outline().armsAround(Token), IsOld))
          return false;
        HasLegacy = true;
      }
  }
  return HasLegacy;
}

void Migrator::report(ArrayRef<int> Members, ArrayRef<int> Textures, Migration &Result) {
  std::set<Place> Refused;
  std::set<const SourceFile *, ByPath> Files;
  const bool IsWanted = none_of(Textures, [&](int Id) {
    return any_of(Whole.Textures[Id].Declarations,
                  [&](const Declaration &D) { return IsSuppressed(check::TextureReference, D->Where.At); });
  });
  for (int Index : Members) {
    // A unit that was parsed only for the checks has nothing to refuse.
    if (Textures.empty() && none_of(Units[Index].Files, [&](const SourceFile *File) { return !Legacy[File].empty(); }))
      continue;
    for (const Note &Why : Whole.Refusals[Index])
      if (Refused.insert(Why.At).second)
        Result.Findings.push_back(refusal(Index, Why));
  }
  std::vector<Edit> Fix;
  for (int Index : Members)
    for (const SourceFile *File : Units[Index].Files)
      if (Edits.count(File) || (Legacy.count(File) && !Legacy[File].empty() && File->isEditable()))
        Files.insert(File);
  for (const auto &[File, Index] : Owner)
    if (Groups.findLeader(Index) == Groups.findLeader(Members.front()))
      append_range(Fix, Edits[File]);
  const bool IsLeft = !Refused.empty() || !IsWanted;
  if (IsLeft)
    Result.LeftAlone.insert(Files.begin(), Files.end());

  const size_t First = Result.Findings.size();
  for (int Id : Textures) {
    const Texture &Subject = Whole.Textures[Id];
    const Route &Way = Chosen.Routes[Id];
    const Place At = Subject.first().Where.At;
    Result.Textures.push_back({Subject.Name, At,
                               IsLeft       ? TextureOutcome::Left
                               : Way.IsSlot ? TextureOutcome::Slot
                                            : TextureOutcome::Parameter});
    if (IsLeft)
      continue;
    if (Way.TakesStream)
      for (const Declaration &D : Subject.Declarations)
        Result.Realigned.insert(D->Where.At);
    Result.Findings.push_back({Finding::Warning,
                               check::TextureReference.str(),
                               At,
                               std::string(Subject.noun()) + " reference '" + Subject.Name +
                                   "' was removed in CUDA 12; use " + replacementType(Subject.noun(), false).str(),
                               {},
                               Finding::Migration});
    if (Way.IsSlot && Way.Reason.At)
      Result.Findings.back().Notes.push_back({Way.Reason.At, "'" + Subject.Name +
                                                                 "' goes through a slot, whose "
                                                                 "rebinds wait for the device, because " +
                                                                 Way.Reason.Message});
  }
  if (IsLeft || Fix.empty())
    return;
  llvm::stable_sort(Fix, [](const Edit &A, const Edit &B) { return A.Range.begin() < B.Range.begin(); });
  if (Textures.empty())
    Result.Findings.push_back({Finding::Warning,
                               check::TextureReference.str(),
                               Fix.front().Range.begin(),
                               "the texture reference API was removed in CUDA 12; use the texmod shim",
                               {},
                               Finding::Migration});
  Result.Findings[First].Fix = std::move(Fix);
}

Migration Migrator::run() {
  rewrite();
  renames();
  arrayFrees();
  refuseUnreachable(Chosen, Whole);
  refuseClashingMacros(Edits, Whole);
  formGroups();
  std::map<unsigned, std::pair<std::vector<int>, std::vector<int>>> Members;
  for (auto [Index, Each] : enumerate(Units))
    if (isMigrated(Each) || !Whole.Refusals[Index].empty())
      Members[Groups.findLeader(Index)].first.push_back(int(Index));
  for (auto [Id, Subject] : enumerate(Whole.Textures))
    Members[Groups.findLeader(*Subject.Units.begin())].second.push_back(int(Id));
  Migration Result;
  for (const auto &Entry : Members)
    if (!isFallback(Entry.second.first, Entry.second.second))
      report(Entry.second.first, Entry.second.second, Result);
  return Result;
}

} // namespace

Migration migrate(const std::vector<Unit> &Units, const PlanOptions &Options, Suppression IsSuppressed) {
  return Migrator(Units, Options, IsSuppressed).run();
}

} // namespace texmod
