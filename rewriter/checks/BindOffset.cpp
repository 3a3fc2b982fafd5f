// texmod-bind-offset: a pointer that may be misaligned, whose offset is not asked for, not used, or not converted.
#include "checks/Misuse.h"

using namespace clang;

namespace texmod {

using namespace flow;

static StringRef correctedBind(const Region &Bind) {
  return Bind.IsFlat ? "texmod::bindTextureAligned" : "texmod::bindTexture2DAligned";
}

static void checkPointer(Verdicts &Out, const Region &Use) {
  const Value Distance = Out.Math.split(Use.Pointer.Is).second;
  if (!Out.Math.mayBreak(Distance, TextureAlignment))
    return;
  const std::optional<int64_t> Bytes = Out.Math.constant(Distance);
  const Allocation *Memory = Out.Run.allocationOf(Use.Pointer.Is);
  const Atom *Origin = Out.Math.asAtom(Out.Math.split(Use.Pointer.Is).first);
  // A step back, or one from a pointer that the program has looked at or worked out, may be what aligns it.
  if (!Origin || Origin->IsTested || Origin->Is == Atom::Address ||
      (!Memory && any_of(Out.Math.terms(Distance), [](const auto &Term) { return Term.second < 0; })))
    return;
  // A position that an object merely keeps was chosen elsewhere, where it may have been rounded.
  const auto &Terms = Out.Math.terms(Distance);
  if (Terms.size() == 1 && Terms.begin()->first.size() == 1 && Out.Math.atom(Terms.begin()->first.front()).IsStored)
    return;
  const std::string Problem =
      "pointer " + Out.quote(Use.Pointer) +
      (Bytes && Memory ? " is " + std::to_string(*Bytes) + " bytes into its allocation, which is not"
                       : " is moved by a distance that need not be") +
      " a multiple of textureAlignment (512)";
  const Expr *At = Verdicts::blame(Use, Use.Pointer);
  if (Use.Use == Region::Object)
    Out.warn(
           At,
           Problem +
               ", so the texture object is refused; start it at an aligned address and add the rest to the coordinate")
        .noteAllocation(Memory);
  else if (Use.Offset.isZero())
    Out.warn(At, Problem + ", and without an offset argument such a bind is refused; align the pointer, or use " +
                     correctedBind(Use))
        .noteAllocation(Memory)
        .realign(Use);
  else if (Out.Run.IsComplete && !Out.Math.asAtom(Use.Offset)->IsUsed &&
           !Out.Run.References[Use.Texture].OffsetIsQueried)
    Out.warn(At, Problem +
                     ", and the offset that the bind returns is never used, so fetches start too early; add offset / "
                     "texel size to the coordinate, or use " +
                     correctedBind(Use))
        .noteAllocation(Memory)
        .realign(Use);
}

static void checkCoordinate(Verdicts &Out, const Fetch &Read) {
  for (const auto &[Factors, Coefficient] : Out.Math.terms(Read.Coordinate.Is)) {
    if (Factors.size() != 1)
      continue;
    const Atom &Term = Out.Math.atom(Factors.front());
    const bool IsDivided = Term.Is == Atom::Quotient;
    const Atom *Offset = IsDivided ? Out.Math.asAtom(Term.Left, Atom::Offset) : &Term;
    const std::optional<int64_t> Divisor = IsDivided ? Out.Math.constant(Term.Right) : 1;
    if (!Offset || Offset->Is != Atom::Offset || !Divisor || Coefficient != 1)
      continue;
    const Region &Bind = Out.Run.Regions[Offset->Index];
    const Allocation *Memory = Out.Run.allocationOf(Bind.Pointer.Is);
    const bool IsAligned = Memory && Out.Math.multipleOf(Bind.Pointer.Is) >= TextureAlignment;
    if (Bind.IsCorrected || IsAligned || Bind.Texel == 0 || Bind.Texel == *Divisor)
      continue;
    Out.warn(Read.Call, "coordinate " + Out.quote(Read.Coordinate) + " adds the bind's offset " +
                            (IsDivided ? "divided by " + std::to_string(*Divisor) : "in bytes") +
                            ", but it counts texels of " + Twine(Bind.Texel) + " bytes; divide the offset by " +
                            Twine(Bind.Texel) + ", or use " + correctedBind(Bind))
        .note(Bind.Call, "the offset comes from this bind")
        .noteAllocation(Memory)
        .realign(Bind);
  }
}

void checkBindOffset(Verdicts &Out) {
  for (const Region &Use : Out.Run.Regions)
    if (Use.Use != Region::Copy && !Use.IsCorrected)
      checkPointer(Out, Use);
  for (const Fetch &Read : Out.Run.Fetches)
    checkCoordinate(Out, Read);
}

} // namespace texmod
