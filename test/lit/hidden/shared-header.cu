// RUN: %migrate --nvcc=-DEXTRA=2 | FileCheck %s
// Two units declare a texture for one header, one of them only under a switch.
//--- read.h
static __device__ float read(int i) { return tex1Dfetch(table, i); }
//--- a.cu
texture<float> table;
#include "read.h"
__global__ void first(float *out) { *out = read(0); }
void runFirst(float *out) { cudaBindTexture(0, table, out); first<<<1, 1>>>(out); }
//--- b.cu
#if EXTRA > 1
texture<float> table;
#include "read.h"
__global__ void second(float *out) { *out = read(1); }
void runSecond(float *out) { cudaBindTexture(0, table, out); second<<<1, 1>>>(out); }
#endif

// CHECK: === a.cu
// CHECK: static texmod::Texture<float> table;
// CHECK: === b.cu
// CHECK: static texmod::Texture<float> table;
// CHECK: === read.h
// CHECK: return tex1Dfetch<float>(table, i);
