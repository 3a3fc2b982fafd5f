#include "model/Coverage.h"

using namespace llvm;

namespace texmod {

Coverage::Coverage(const Table<Unit> &Units) {
  size_t Parses = 0;
  for (auto [Id, Each] : Units.entries()) {
    for (const SourceFile *File : Each.Files)
      Readers[File].insert(Id);
    for (const Facts &Found : Each.Parses) {
      for (const auto &[File, Read] : Found.Text.Files) {
        Seen[File] |= Read.Seen;
        Accounted[File] |= Read.Accounted;
        if (!Found.Config.isForOldToolkit())
          SeenToday[File] |= Read.Seen;
        if (!Found.Config.IsDerived)
          SeenAsGiven[File] |= Read.Seen;
      }
      for (const auto &[Name, Count] : Found.Text.Expansions)
        Expansions[Name].emplace_back(ParseId(Parses), Count);
      ++Parses;
    }
  }
}

bool Coverage::holds(const Offsets &Marks, Place At) {
  const auto Found = Marks.find(At.File);
  return Found != Marks.end() && At.Offset < Found->second.size() && Found->second[At.Offset];
}

ArrayRef<std::pair<ParseId, unsigned>> Coverage::expansions(Place Name) const {
  const auto Found = Expansions.find(Name);
  return Found == Expansions.end() ? ArrayRef<std::pair<ParseId, unsigned>>() : ArrayRef(Found->second);
}

const std::set<UnitId> &Coverage::readersOf(const SourceFile *File) const {
  static const std::set<UnitId> Nobody;
  const auto Found = Readers.find(File);
  return Found == Readers.end() ? Nobody : Found->second;
}

bool Coverage::shareUnit(const SourceFile *A, const SourceFile *B) const {
  const std::set<UnitId> &OfB = readersOf(B);
  return A == B || any_of(readersOf(A), [&](UnitId Each) { return OfB.count(Each); });
}

} // namespace texmod
