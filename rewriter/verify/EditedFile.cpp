#include "verify/EditedFile.h"

#include "edit/Apply.h"

using namespace llvm;

namespace texmod {

EditedFile::EditedFile(const SourceFile &Original, ArrayRef<Edit> Edits)
    : Original(Original), Result(Original.path(), applyEdits(Original.bytes(), Edits), /*Editable=*/true) {
  Change Last = {};
  for (const Edit &Each : Edits) {
    const unsigned Begin = Last.NewEnd + (Each.Range.Begin - Last.OldEnd);
    Last = Changes.emplace_back(Change{Each.Range.Begin, Each.Range.End, Begin, Begin + unsigned(Each.Text.size())});
  }
}

EditedFile::Origin EditedFile::originOf(unsigned Offset) const {
  const auto After = partition_point(Changes, [&](const Change &Each) { return Each.NewBegin <= Offset; });
  const Change Last = After == Changes.begin() ? Change{} : *std::prev(After);
  if (Offset < Last.NewEnd)
    return {{&Original, Last.OldBegin}, true};
  return {{&Original, Last.OldEnd + (Offset - Last.NewEnd)}, false};
}

bool EditedFile::isReplaced(unsigned Offset) const {
  const auto Next = partition_point(Changes, [&](const Change &Each) { return Each.OldEnd <= Offset; });
  return Next != Changes.end() && Next->OldBegin <= Offset;
}

} // namespace texmod
