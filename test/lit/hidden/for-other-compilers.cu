// RUN: %migrate | FileCheck --implicit-check-not='not checked' %s
// These arms are for tools that have no textures, so they are no reason for a slot.
// CHECK: (1 by parameter, 0 by slot)
#ifdef __INTELLISENSE__
#define tex1Dfetch(t, i) (i)
#endif
#ifdef CPU_ONLY
#define __device__
typedef cpu::Quad float4;
#endif
texture<float4> table;
__device__ float4 load(int i) { return tex1Dfetch(table, i); }
__global__ void kernel(float4 *out) { *out = load(0); }
