// RUN: %migrate --exit=1 | FileCheck %s
// CHECK-DAG: host.cpp:2:{{.*}} error: texture 'plate' is looked up by a string
// CHECK-DAG: host.cpp:2:{{.*}} error: 'cuModuleGetTexRef' is gone from CUDA 12
// CHECK-DAG: kernel.cu:2:{{.*}} error: texture 'plate' is read by this kernel, which nothing here binds or launches
//--- kernel.cu
texture<float> plate;
extern "C" __global__ void kernel(float *out) { *out = tex1Dfetch(plate, 0); }
//--- host.cpp
#include <cuda.h>
void find(CUtexref *ref, CUmodule module) { cuModuleGetTexRef(ref, module, "plate"); }
