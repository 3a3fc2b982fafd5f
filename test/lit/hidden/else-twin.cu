// RUN: %migrate --nvcc=-DHALVE | FileCheck %s
// Both arms are parsed, so the kernel's second definition costs no slot.
// CHECK: 1 texture migrated (1 by parameter, 0 by slot)
#define KERNEL(name, ...) __global__ void name(__VA_ARGS__)
#define LAUNCH(name, ...) name<<<1, 32>>>(__VA_ARGS__)
texture<float, 1> in;
#define READ(i) tex1Dfetch(in, (i) & 1023)
#ifndef HALVE
KERNEL(work, float *out, int n) { out[threadIdx.x] = READ(n); }
#else
KERNEL(work, float *out, int n) { out[threadIdx.x] = READ(n) / 2; }
#endif
void step(float *out) { LAUNCH(work, out, 8000); }
