// RUN: %migrate --exit=1 --route=slot | FileCheck %s
// CHECK: address.cu:{{.*}} error: a write through a pointer or reference to this sampler field
// CHECK: bytes.cu:{{.*}} error: texture 'line' is overwritten as bytes
// CHECK: merged.h:{{.*}} error: texture 'input' has a copy in each unit, but the linker keeps this function once
// CHECK: pasted.cu:{{.*}} error: the shim must know when this array is freed
//--- a/address.cu
texture<float> line;
#if LEVEL > 1
int *flag = &line.normalized;
#endif
//--- b/bytes.cu
texture<float> line;
void clear() { memset(&line, 0, sizeof line); }
//--- c/merged.h
texture<float> input;
inline void attach(float *p) { cudaBindTexture(0, input, p); }
template <class T> __global__ void read(T *out) { *out = tex1Dfetch(input, 0); }
//--- c/one.cu
#include "merged.h"
void one(float *p) { attach(p); read<<<1, 1>>>(p); }
//--- c/two.cu
#include "merged.h"
void two(float *p) { attach(p); read<<<1, 1>>>(p); }
//--- d/pasted.cu
#define CUDA(call) cuda##call
texture<float, 2> image;
int main() { cudaArray *a = 0; cudaBindTextureToArray(image, a); CUDA(FreeArray)(a); image.normalized = 1; }
