// RUN: %migrate -- -DGather=1 | FileCheck %s
// The unit's flags must not reach into the declarations of the removed API.
// CHECK: tex1Dfetch<float>(table, Gather)
texture<float> table;
__global__ void kernel(float *out) { *out = tex1Dfetch(table, Gather); }
