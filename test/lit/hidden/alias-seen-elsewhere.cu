// RUN: %migrate --nvcc=-DLEVEL=2 | FileCheck %s
// One unit's parse sees the typedef, and another uses it in a branch that no parse takes.
// CHECK: === second.cu
// CHECK: static Line other(other_slot);
// CHECK: tex1Dfetch(other_slot, 0)
//--- types.h
#if LEVEL > 1
typedef texture<float> Floats;
using Line = Floats;
#endif
//--- first.cu
#undef LEVEL
#define LEVEL 2
#include "types.h"
Line line;
//--- second.cu
#include "types.h"
#if LEVEL > 1
Line other;
__global__ void kernel(float *out) { *out = tex1Dfetch(other, 0); }
#endif
