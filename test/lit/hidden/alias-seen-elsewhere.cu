// RUN: %migrate --nvcc=-DLEVEL=2 | FileCheck %s
// One unit's parse sees the typedef, and another uses it in an arm of its own.
// CHECK: === second.cu
// CHECK: static Line other;
// CHECK: kernel(Line::Handle other, float *out)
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
