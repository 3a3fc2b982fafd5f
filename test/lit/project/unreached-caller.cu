// RUN: %migrate | FileCheck %s
// A header that only other people include names no texture, but calls what reads one.
// CHECK: === extra.cuh
// CHECK: float twice(cudaTextureObject_t line) { return 2 * fetch(line); }
//--- fetch.cuh
texture<float> line;
inline __device__ float fetch() { return tex1Dfetch(line, 0); }
//--- extra.cuh
#include "fetch.cuh"
inline __device__ float twice() { return 2 * fetch(); }
//--- main.cu
#include "fetch.cuh"
__global__ void kernel(float *out) { *out = fetch(); }
