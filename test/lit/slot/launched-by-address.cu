// RUN: %migrate | FileCheck %s
// The host compiler knows the kernel as a plain function, and would pass it too few arguments.
// CHECK: extern "C" __global__ void kernel(float *out)
//--- kernel.cu
texture<float> table;
extern "C" __global__ void kernel(float *out) { *out = tex1Dfetch(table, 0); }
void run(float *out) { cudaBindTexture(0, table, out), kernel<<<1, 1>>>(out); }
//--- main.cpp
#include <cuda_runtime.h>
extern "C" void kernel(float *);
void again(void **arguments) { cudaLaunchKernel((void *)kernel, 1, 1, arguments, 0, 0); }
