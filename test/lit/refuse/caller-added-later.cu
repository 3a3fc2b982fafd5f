// RUN: %migrate --exit=1 --invalid-input | FileCheck %s
// An earlier run gave `load` its parameter, before this caller was written.
// CHECK: main.cu:{{.*}} error: 'table' was migrated without this device code
#include <texmod/texmod.h>
static texmod::Texture<float> table;
__device__ float load(cudaTextureObject_t table, int i) { return tex1Dfetch<float>(table, i); }
texture<float> weights;
__global__ void kernel(float *out) { *out = load(0) * tex1Dfetch(weights, 0); }
