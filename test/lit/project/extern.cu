// RUN: %migrate --invalid-input --nvcc=-rdc=true --route=slot | FileCheck %s
//--- main.cu
#include "table.cuh"
texture<float> table;
// CHECK: TEXMOD_IF_RDC(__constant__ texmod::Handle<float> table_slot;)
// CHECK-NEXT: TEXMOD_DEFINITION texmod::Texture<float> table TEXMOD_DEFINITION_ARGS(table_slot);
//--- other.cu
#include "table.cuh"
__global__ void kernel(float *out) { *out = tex1Dfetch(table, 0); }
//--- table.cuh
extern texture<float> table;
// CHECK: TEXMOD_EXTERN __constant__ texmod::Handle<float> table_slot;
// CHECK-NEXT: TEXMOD_EXTERN texmod::Texture<float> table TEXMOD_EXTERN_ARGS(table_slot);
