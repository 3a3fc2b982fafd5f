// texmod-pitch-units: a pitch in bytes that is used as a stride in elements, or the reverse.
#include "checks/Misuse.h"

using namespace clang;

namespace texmod {

using namespace flow;

static void checkStep(Verdicts &Out, const Step &Each) {
  std::vector<const Expr *> Subjects = Each.Pitches;
  Subjects.push_back(Each.Whole);
  for (const Expr *Subject : Subjects)
    Out.visit(Subject);
  const Allocation *Rows = Out.Run.allocationOf(Each.Pointer.Is);
  const Atom *Pitch = Out.Math.factor(Each.Index.Is, Atom::Pitch);
  const int64_t Size = sizeOf(Each.Element, Out.AST);
  // With the sizeof in its height, an allocation has room for a stride of that many elements.
  if (!Pitch || Size <= 1 || Rows->Height.Is.InBytes || Out.Run.Allocations[Pitch->Index].Width.Is != Rows->Width.Is)
    return;
  const std::string Divisor = Out.sizeText(Each.Element, Each.Pointer.Text);
  std::vector<Edit> Fix;
  for (const Expr *Operand : Each.Pitches) {
    // Where the index is worked out elsewhere, the pointer may have no name there.
    const bool IsNear = Out.editable(Each.Whole).contains(Out.editable(Operand).begin());
    const Span Text = Out.editable(Operand);
    Fix.push_back({Text.before(), "(", Edit::Opening});
    Fix.push_back(
        {Text.after(), " / " + (IsNear ? Divisor : Out.sizeText(Each.Element, nullptr)) + ")", Edit::Closing});
  }
  if (TextureAlignment % Size != 0) // The pitch need not be a whole number of elements.
    Fix.clear();
  Out.warn(Each.Whole, "index " + Out.quote(Each.Index) + " steps through elements of " + Twine(Size) +
                           " bytes with a pitch that is in bytes; divide the pitch by " + Divisor +
                           ", or add it to a char pointer")
      .noteAllocation(Rows)
      .repair(Finding::FullRepair, std::move(Fix), Subjects);
}

static void checkRegion(Verdicts &Out, const Region &Use) {
  const Allocation *Rows = Out.Run.allocationOf(Use.Pointer.Is, Allocation::Pitched);
  if (!Rows || Use.IsFlat || Rows->Height.Is.InBytes || Out.Math.equals(Use.Height.Is, 1))
    return;
  const int64_t Size = sizeOf(Rows->Element, Out.AST);
  const Atom *Stride = Out.Math.asAtom(Use.Pitch.Is, Atom::Quotient);
  // A fraction of the pitch is right for rows that are as much narrower.
  const bool IsDivided =
      Stride && Stride->Left == Rows->Pitch.Is && Out.Math.scale(Use.Width.Is, Use.Unit) == Rows->Width.Is;
  // Every fourth row of floats has the same pitch, but not the same height.
  const bool IsMultiplied =
      Size > 1 && Use.Pitch.Is == Out.Math.scale(Rows->Pitch.Is, Size) && Use.Height.Is == Rows->Height.Is;
  if (!IsDivided && !IsMultiplied)
    return;
  Out.warn(Verdicts::blame(Use, Use.Pitch),
           "pitch " + Out.quote(Use.Pitch) +
               (IsDivided ? " counts elements, but bytes are due here" : " scales a pitch that is in bytes already") +
               "; pass the allocation's pitch as it is")
      .noteAllocation(Rows);
}

void checkPitchUnits(Verdicts &Out) {
  for (const Expr *Other : Out.Run.OtherSteps)
    Out.visit(Other);
  for (const Step &Each : Out.Run.Steps)
    checkStep(Out, Each);
  for (const Region &Use : Out.Run.Regions)
    checkRegion(Out, Use);
}

} // namespace texmod
