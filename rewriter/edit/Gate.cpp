#include "edit/Gate.h"

using namespace llvm;

namespace texmod {

Cause Gate::admit(ArrayRef<Edit> Fix) {
  std::vector<const Edit *> Added;
  auto Reject = [&](Cause Why) {
    for (const Edit *Part : Added)
      Admitted[Part->Range.File].erase(*Part);
    return Why;
  };
  for (const Edit &Part : Fix) {
    assert(Part.Range.Begin <= Part.Range.End && Part.Range.End <= Part.Range.File->bytes().size());
    if (!Part.Range.File->isEditable())
      return Reject(readOnly(Part.Range.begin()));
    std::set<Edit, InTextOrder> &Edits = Admitted[Part.Range.File];
    const auto [Own, IsNew] = Edits.insert(Part);
    if (!IsNew)
      continue;
    Added.push_back(&Part);
    if ((Own != Edits.begin() && std::prev(Own)->Range.End > Part.Range.Begin) ||
        (std::next(Own) != Edits.end() && std::next(Own)->Range.Begin < Part.Range.End))
      return Reject({Reason::EditsOverlap, Part.Range.begin()});
  }
  return {};
}

FileMap<std::vector<Edit>> Gate::edits() const {
  FileMap<std::vector<Edit>> Files;
  for (const auto &[File, Edits] : Admitted)
    if (!Edits.empty())
      Files[File].assign(Edits.begin(), Edits.end());
  return Files;
}

} // namespace texmod
