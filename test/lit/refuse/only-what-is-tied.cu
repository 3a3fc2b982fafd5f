// RUN: %migrate --exit=1 --partial | FileCheck %s
// CHECK: error: a write through a pointer or reference to this sampler field would not reach the texture's slot
// CHECK: 1 texture migrated {{.*}} 1 texture left as before
//--- free.cu
texture<float> tex;
// CHECK: === free.cu
// CHECK-NEXT: #include
// CHECK-NEXT: static texmod::Texture<float> tex;
//--- shared.cuh
texture<float> field;
// CHECK: === shared.cuh
// CHECK-NEXT: {{^}}texture<float> field;
//--- stuck.cu
#include "shared.cuh"
struct Read { __device__ float operator()() { return tex1Dfetch(field, 0); } };
int *flag() { return &field.normalized; }
//--- tied.cu
#include "shared.cuh"
void unbind() { cudaUnbindTexture(field); cudaThreadSynchronize(); }
// CHECK: === tied.cu
// CHECK: cudaUnbindTexture(field); cudaThreadSynchronize();
