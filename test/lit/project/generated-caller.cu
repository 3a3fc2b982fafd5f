// RUN: %migrate --invalid-input --no-compile | FileCheck %s
// RUN: cd %t && sed s/@N@/2/ pattern.cuh.in > kernel.cuh && nvcc -c -o /dev/null main.cu
// A template of another name may be the source of a missing header, so what it calls keeps its signature.
// CHECK: pattern.cuh.in:1:{{.*}} 'image' goes through a slot, {{.*}} 'lookup' is named in code that was not parsed
// CHECK: === main.cu
// CHECK: float lookup(float x) { return tex2D(image_slot, x, 0); }
// CHECK: float other(cudaTextureObject_t line)
//--- pattern.cuh.in
__global__ void generated(float *out) { *out = lookup(@N@); }
//--- unrelated.h
void convolve(const float *other);
//--- main.cu
texture<float, 2> image;
texture<float> line;
__device__ float lookup(float x) { return tex2D(image, x, 0); }
__device__ float other() { return tex1Dfetch(line, 0); }
#include "kernel.cuh"
