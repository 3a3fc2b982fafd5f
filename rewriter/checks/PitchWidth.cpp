// texmod-pitch-width: a width in elements where bytes are due.
#include "checks/Misuse.h"

#include "checks/PitchUses.h"
#include "frontend/Recognize.h"

using namespace clang;

namespace texmod {

using namespace flow;

int64_t missingFactor(Trace &Run, const Region &Use, const ASTContext &AST) {
  const Allocation *Rows = Run.allocationOf(Use.Pointer.Is, Allocation::Pitched);
  if (!Rows || Rows->Width.Is.InBytes || Rows->Height.Is.InBytes || Rows->Width.Is.isZero() ||
      (Use.IsFlat && Run.Math.equals(Rows->Height.Is, 1)))
    return 0;
  const Value Row = Run.Math.scale(Use.Width.Is, Use.Unit);
  const Value Allocated = Use.IsFlat ? Run.Math.multiply(Rows->Width.Is, Rows->Height.Is) : Rows->Width.Is;
  for (int64_t Size : {Use.Texel, sizeOf(Rows->Element, AST), sizeOf(Use.Element, AST)})
    if (Size > 1 && Row == Run.Math.scale(Allocated, Size))
      return Size;
  return 0;
}

namespace {

/// A use that shows a pitched allocation's width to count elements.
struct Evidence {
  int64_t Size = 0;
  const Expr *At = nullptr;
  QualType Element = {};
};

std::map<const Allocation *, Evidence> findEvidence(Verdicts &Out) {
  std::map<const Allocation *, Evidence> Found;
  std::set<const Allocation *> ServeAsBytes;
  for (const Region &Use : Out.Run.Regions) {
    const Allocation *Rows = Out.Run.allocationOf(Use.Pointer.Is);
    if (const int64_t Size = missingFactor(Out.Run, Use, Out.AST))
      Found.try_emplace(Rows, Evidence{Size, Use.Call, Use.Element});
    if (Use.Texel == 1)
      ServeAsBytes.insert(Rows);
  }
  for (const Step &Each : Out.Run.Steps) {
    const Allocation *Rows = Out.Run.allocationOf(Each.Pointer.Is);
    const Value InRow = Out.Math.split(Each.Pointer.Is).second;
    if (Each.Limit == Rows->Width.Is && Out.Math.factor(InRow, Atom::Pitch))
      Found.try_emplace(Rows, Evidence{sizeOf(Each.Element, Out.AST), Each.Whole, Each.Element});
  }
  for (const Allocation &Rows : Out.Run.Allocations) {
    const int64_t Size = sizeOf(Rows.Element, Out.AST);
    const void *Name = identityOf(Rows.Width.Text, Out.AST);
    if (Rows.Is == Allocation::Pitched && Name && !ServeAsBytes.count(&Rows) &&
        Out.Run.Counts.count({Name, Rows.Width.Is.Id, Size}))
      Found.try_emplace(&Rows, Evidence{Size});
  }
  return Found;
}

void checkAllocations(Verdicts &Out) {
  const std::map<const Allocation *, Evidence> Found = findEvidence(Out);
  auto IsWrong = [&](const Allocation &Rows) {
    return Found.count(&Rows) && Found.at(&Rows).Size > 1 && !Rows.Width.Is.InBytes && !Rows.Height.Is.InBytes &&
           !Rows.Depth.Is.InBytes;
  };
  // A helper that is also given bytes, or that does not know the element type, leaves the mistake with its caller.
  std::set<const Expr *> TakesBytes;
  for (const Allocation &Rows : Out.Run.Allocations) {
    if (Rows.Is == Allocation::Pitched && !IsWrong(Rows))
      TakesBytes.insert(Rows.Call);
    Out.visit(Rows.Width.Text);
    Out.visit(Rows.PassedWidth);
  }
  std::set<const Expr *> CountsTexels;
  for (const Region &Use : Out.Run.Regions)
    if (Use.Unit != 1)
      CountsTexels.insert(Use.Width.Text);
  PitchUses Uses(Out.Run, Out.AST);
  for (const Allocation &Rows : Out.Run.Allocations) {
    if (!IsWrong(Rows) || !Rows.Width.Text)
      continue;
    const Evidence &Why = Found.at(&Rows);
    const CallView Call = viewCall(Rows.Call);
    const bool BlamesCaller = Rows.PassedWidth && TakesBytes.count(Rows.Call);
    const Operand Width = {Rows.Width.Is, BlamesCaller ? Rows.PassedWidth : Rows.Width.Text};
    const QualType Element = sizeOf(Rows.Element, Out.AST) == Why.Size ? Rows.Element : Why.Element;
    const auto *Address = dyn_cast<UnaryOperator>(Call.Arguments.front()->IgnoreParenCasts());
    const std::string Size =
        sizeOf(Element, Out.AST) == Why.Size
            ? Out.sizeText(Element, Address && Width.Text == Call.Arguments[Call.Arguments.size() / 2]
                                        ? Address->getSubExpr()
                                        : nullptr)
            : std::to_string(Why.Size);
    // An extent that is kept in a variable may also serve an array or a copy.
    const bool MayServeArray = Rows.SharesExtent && CountsTexels.count(Width.Text);
    // Longer rows may change the pitch. That is harmless if the edit reaches only this call, and no result depends on
    // the pitch's value.
    const bool IsSafe = Why.At && Out.Run.IsComplete &&
                        Out.editable(Rows.Call).contains(Out.editable(Width.Text).begin()) && Uses.arePaired(Rows);
    Out.warn(BlamesCaller || Rows.SharesExtent ? Width.Text : Rows.Call,
             "width " + Out.quote(Width) + " counts elements of " + Twine(Why.Size) + " bytes, but " + Call.Name +
                 " takes bytes; multiply it by " + Size)
        .noteAllocation(BlamesCaller || Rows.SharesExtent ? &Rows : nullptr)
        .note(Why.At, "the rows are used with that many elements here")
        .repair(IsSafe ? Finding::SafeRepair : Finding::FullRepair,
                MayServeArray ? std::vector<Edit>() : Out.append(Width.Text, " * " + Size), Width.Text);
  }
}

/// The size of the elements that the width of Use counts, if its pitch or its allocation shows that it does; else 0.
int64_t countedSize(Verdicts &Out, const Region &Use) {
  if (Use.Unit != 1 || Use.Width.Is.InBytes || Use.Width.Is.isZero())
    return 0;
  const Allocation *Memory = Out.Run.allocationOf(Use.Pointer.Is);
  const bool IsArray = Memory && Memory->Is == Allocation::Array;
  const int64_t Size = IsArray ? Memory->Texel.Bytes : Use.Texel ? Use.Texel : sizeOf(Use.Element, Out.AST);
  // A small constant is the size of one column or one channel.
  if (Size <= 1 || Out.Math.constant(Use.Width.Is).value_or(Size + 1) <= Size)
    return 0;
  const Value Bytes = Out.Math.scale(Use.Width.Is, Size);
  if (IsArray)
    return Use.Width.Is == Memory->Width.Is ? Size : 0;
  if (Use.IsFlat)
    return Use.Use != Region::Copy && Memory && Memory->Is == Allocation::Linear && Memory->Width.Is == Bytes ? Size
                                                                                                              : 0;
  return Use.Pitch.Is == Bytes || (Memory && Memory->Is == Allocation::Pitched && Memory->Width.Is == Bytes) ? Size : 0;
}

void checkRegion(Verdicts &Out, const Region &Use) {
  const Allocation *Memory = Out.Run.allocationOf(Use.Pointer.Is);
  const bool HasRows = !Use.IsFlat && !Use.Pitch.Is.isZero();
  if (const int64_t Size = Use.Use == Region::Copy || Use.IsFlat ? countedSize(Out, Use) : 0) {
    const std::string Factor =
        sizeOf(Use.Element, Out.AST) == Size ? Out.sizeText(Use.Element, Use.Pointer.Text) : std::to_string(Size);
    Out.warn(Verdicts::blame(Use, Use.Width), (Use.IsFlat ? "size " : "width ") + Out.quote(Use.Width) +
                                                  " counts elements of " + Twine(Size) +
                                                  " bytes, but bytes are due here; multiply it by " + Factor)
        .noteAllocation(Memory);
    return;
  }
  // Padded rows with a pitch that is not theirs belong to other checks.
  if (!HasRows || (Memory && Memory->Is == Allocation::Pitched) || Use.Pitch.Is.InBytes)
    return;
  const Value Row = Out.Math.scale(Use.Width.Is, Use.Unit);
  for (int64_t Size : {Use.Texel, sizeOf(Use.Element, Out.AST)})
    if (Size > 1 && Row == Out.Math.scale(Use.Pitch.Is, Size) && !Out.Math.equals(Use.Height.Is, 1)) {
      Out.warn(Verdicts::blame(Use, Use.Pitch), "pitch " + Out.quote(Use.Pitch) + " counts elements of " + Twine(Size) +
                                                    " bytes, but bytes are due here; multiply it by " + Twine(Size))
          .noteAllocation(Memory);
      return;
    }
}

} // namespace

void checkPitchWidth(Verdicts &Out) {
  checkAllocations(Out);
  for (const Region &Use : Out.Run.Regions)
    checkRegion(Out, Use);
}

} // namespace texmod
