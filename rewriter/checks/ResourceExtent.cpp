// texmod-resource-extent: a width, height or size that disagrees with the allocation.
#include "checks/Misuse.h"

using namespace clang;

namespace texmod {

using namespace flow;

static void checkLinear(Verdicts &Out, const Region &Use, const Allocation &Memory) {
  Algebra &Math = Out.Math;
  // A bind's size could be left out or be too large, and the reference then ended with its allocation.
  if (Use.Use == Region::Copy || (Use.IsFlat && Use.Use == Region::Bind))
    return;
  if (Use.IsFlat) {
    if (Math.exceeds(Use.Width.Is, Memory.Width.Is))
      Out.warn(Verdicts::blame(Use, Use.Width),
               "size " + Out.quote(Use.Width) + " is more than was allocated; pass the allocation's size in bytes")
          .noteAllocation(&Memory);
    return;
  }
  if (Use.Unit > 1 && Use.Width.Is == Use.Pitch.Is && Use.Width.Is.InBytes)
    Out.warn(Verdicts::blame(Use, Use.Width), "width " + Out.quote(Use.Width) +
                                                  " is in bytes, but a texture's width counts texels; divide it by " +
                                                  Twine(Use.Unit))
        .noteAllocation(&Memory);
  else if (const Value Before = Math.multiply(Use.Pitch.Is, Math.subtract(Use.Height.Is, Math.number(1)));
           Math.exceeds(Math.add(Before, Math.scale(Use.Width.Is, Use.Unit)), Memory.Width.Is))
    Out.warn(Verdicts::blame(Use, Use.Height), "height " + Out.quote(Use.Height) + " with pitch " +
                                                   Out.quote(Use.Pitch) +
                                                   " is more than was allocated; pass the allocation's own measures")
        .noteAllocation(&Memory);
}

static void checkShaped(Verdicts &Out, const Region &Use, const Allocation &Memory) {
  Algebra &Math = Out.Math;
  const int64_t MemoryUnit = Memory.Is == Allocation::Array ? Memory.Texel.Bytes : 1;
  if (Use.IsFlat || Use.Unit == 0 || MemoryUnit == 0 || Memory.Height.Is.InBytes)
    return;
  const Value Row = Math.scale(Use.Width.Is, Use.Unit), Allocated = Math.scale(Memory.Width.Is, MemoryUnit);
  const int64_t Size = Use.Texel ? Use.Texel : std::max(MemoryUnit, sizeOf(Memory.Element, Out.AST));
  // A pitch other than the allocation's lays other rows over the memory.
  if (Memory.Is == Allocation::Pitched && Use.Pitch.Is != Memory.Pitch.Is)
    return;
  if (missingFactor(Out.Run, Use, Out.AST) != 0)
    return;
  const Expr *AtWidth = Verdicts::blame(Use, Use.Width);
  if (Use.Height.Is != Memory.Height.Is && Row == Math.scale(Memory.Height.Is, Size) &&
      Allocated == Math.scale(Use.Height.Is, Size)) {
    Out.warn(AtWidth, "width " + Out.quote(Use.Width) + " and height " + Out.quote(Use.Height) +
                          " are the allocation's height and width; swap them")
        .noteAllocation(&Memory);
  } else if (Use.Unit > 1 && (Use.Width.Is == Allocated || Use.Width.Is == Memory.Pitch.Is)) {
    Out.warn(AtWidth, "width " + Out.quote(Use.Width) + " is in bytes, but here it counts texels; divide it by " +
                          Twine(Use.Unit))
        .noteAllocation(&Memory);
  } else if (Math.exceeds(Row, Allocated)) {
    Out.warn(AtWidth, "width " + Out.quote(Use.Width) +
                          " is more than a row of the allocation holds; pass its width in " +
                          (Use.Use == Region::Copy && Use.Unit == 1 ? "bytes" : "texels"))
        .noteAllocation(&Memory);
  } else if (!Memory.Height.Is.isZero() && Math.constant(Memory.Depth.Is).value_or(2) <= 1 &&
             Math.exceeds(Use.Height.Is, Memory.Height.Is)) {
    Out.warn(Verdicts::blame(Use, Use.Height),
             "height " + Out.quote(Use.Height) + " is more than the allocation's; pass its number of rows")
        .noteAllocation(&Memory);
  }
}

void checkResourceExtent(Verdicts &Out) {
  for (const Allocation &Array : Out.Run.Allocations)
    if (Array.Is == Allocation::Array && Array.Texel.Bytes > 1 && Array.Width.Is.InBytes &&
        Out.Math.multipleOf(Array.Width.Is) % Array.Texel.Bytes == 0)
      Out.warn(Array.SharesExtent ? Array.Width.Text : Array.Call,
               "width " + Out.quote(Array.Width) + " is in bytes, but an array's width counts texels; drop the sizeof");
  for (const Region &Use : Out.Run.Regions)
    if (const Allocation *Memory = Out.Run.allocationOf(Use.Pointer.Is))
      Memory->Is == Allocation::Linear ? checkLinear(Out, Use, *Memory) : checkShaped(Out, Use, *Memory);
}

} // namespace texmod
