#include "driver/SecondParse.h"

#include "verify/Compare.h"

using namespace llvm;

namespace texmod {

std::vector<std::vector<Fault>> SecondParse::check(const Table<Unit> &Units, const FileMap<std::vector<Edit>> &Edits,
                                                   const std::set<UnitId> &Migrated) {
  FileMap<EditedFile> Edited;
  FileMap<const SourceFile *> Results;
  for (const auto &[File, List] : Edits)
    Results[File] = &Edited.try_emplace(File, *File, List).first->second.Result;

  std::map<UnitId, std::vector<const EditedFile *>> FilesOf;
  std::vector<UnitId> Changed;
  for (auto [Id, Each] : Units.entries()) {
    hash_code Text = hash_value(Migrated.count(Id));
    for (const auto &[File, New] : Edited)
      if (!Each.Parses.empty() && !Each.Repeated && Each.Files.count(File)) {
        FilesOf[Id].push_back(&New);
        Text = hash_combine(Text, File, New.Result.bytes());
      }
    if (FilesOf.count(Id) && Verdicts[Id].Text != Text) {
      Verdicts[Id] = {Text, {}};
      Changed.push_back(Id);
    }
  }

  Clang.forEach(Changed, [&](size_t Index) {
    const UnitId Id = Changed[Index];
    std::vector<Fault> &Faults = Verdicts.at(Id).Faults;
    for (const Facts &Before : Units[Id].Parses) {
      if (!Faults.empty() ||
          none_of(FilesOf.at(Id), [&](const EditedFile *File) { return Before.reached(&File->Original, None); }))
        continue;
      if (Expected<Facts> After = Clang.parseEdited(Id, Before.Config, Results, /*HasReferences=*/!Migrated.count(Id)))
        for (Cause &Why : compareParses(Before, *After, FilesOf.at(Id), Migrated.count(Id) != 0))
          Faults.push_back({Id, std::move(Why)});
      else
        Faults.push_back({Id, {Reason::ResultHasError, {Before.Main, 0}, {"Clang " + toString(After.takeError())}}});
    }
  });

  std::vector<std::vector<Fault>> All;
  for (UnitId Id : make_first_range(FilesOf))
    if (!Verdicts.at(Id).Faults.empty())
      All.push_back(Verdicts.at(Id).Faults);
  return All;
}

} // namespace texmod
