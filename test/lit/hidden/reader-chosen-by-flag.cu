// RUN: %migrate --nvcc=-DBACKEND=array --nvcc=-DBACKEND=plain | FileCheck %s
// One call serves the `load` of each header, so none gains a parameter.
// CHECK: === array.cuh
// CHECK: __device__ float load(int i) { return tex2D(image_slot, i, 0); }
// CHECK: === linear.cuh
// CHECK: __device__ float load(int i) { return tex1Dfetch(table_slot, i); }
//--- main.cu
#ifndef BACKEND
#define BACKEND linear
#endif
#define QUOTE_EXPANDED(name) #name
#define QUOTE(name) QUOTE_EXPANDED(name)
#include QUOTE(BACKEND.cuh)
__global__ void kernel(float *out) { *out = load(0); }
void run(float *out) { kernel<<<1, 1>>>(out); }
//--- array.cuh
texture<float, 2> image;
__device__ float load(int i) { return tex2D(image, i, 0); }
//--- linear.cuh
texture<float> table;
__device__ float load(int i) { return tex1Dfetch(table, i); }
//--- plain.cuh
__device__ float load(int i) { return i; }
