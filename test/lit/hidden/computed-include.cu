// RUN: %migrate --nvcc=-DWIDE | FileCheck %s
// A macro chooses the header, and only one of the two has a function that reads.
// CHECK: float extra({{.*}} values, int i)
// CHECK: float extra({{.*}} values, int i)
//--- main.cu
#ifdef WIDE
#define IMPLEMENTATION "wide.h"
#else
#define IMPLEMENTATION "narrow.h"
#endif
#include IMPLEMENTATION
__global__ void kernel(float *out) { *out = tex1Dfetch(values, 0) + extra(1); }
//--- narrow.h
texture<short> values;
__device__ float extra(int i) { return i; }
//--- wide.h
texture<int> values;
__device__ float extra(int i) { return tex1Dfetch(values, i); }
