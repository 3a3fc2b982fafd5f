// RUN: %migrate | FileCheck %s
// RUN: cd %t && echo '__device__ float old() { return at(1, 2, 3); }' | cat fetch.cuh - > overload.cu
// RUN: not nvcc -c -o /dev/null overload.cu 2>&1 | FileCheck --check-prefix=STALECHECK %s
// RUN: echo '__device__ float old() { return item(1, 2); }' | cat fetch.cuh - > default.cu
// RUN: not nvcc -c -o /dev/null default.cu 2>&1 | FileCheck --check-prefix=STALECHECK %s
// A call that the tool never saw must fail to compile, and not pass a number for the texture.
// CHECK: float at(texmod::Handle<float, 2> image, float x, float y)
// CHECK: float item(texmod::Handle<float> line, int index, int shift = 0)
// CHECK: float only(cudaTextureObject_t table, int index)
// STALECHECK: 1 error detected
//--- fetch.cuh
texture<float, 2> image;
texture<float> line, table;
inline __device__ float at(float x, float y) { return tex2D(image, x, y); }
inline __device__ float at(float x, float y, float z) { return tex2D(image, x + z, y); }
inline __device__ float item(int index, int shift = 0) { return tex1Dfetch(line, index + shift); }
inline __device__ float only(int index) { return tex1Dfetch(table, index); }
//--- main.cu
#include "fetch.cuh"
__global__ void kernel(float *out) { *out = at(0, 0) + at(0, 0, 1) + item(0) + only(0); }
