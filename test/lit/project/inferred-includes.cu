// RUN: %migrate --program='-Ilib/include -Isrc/gpu src/main.cu' --verify --exclude='old*' --shim-dir=third_party/texmod | FileCheck %s
// CHECK: 1 texture migrated (1 by parameter, 0 by slot), 2 files changed
// CHECK: === old code/stale.cu
// CHECK-NEXT: {{^}}texture<float> stale;
// CHECK: === src/gpu/kernel.cu
// CHECK-NEXT: #include "../../third_party/texmod/texmod.h"
//--- lib/include/math/real.h
typedef float real;
//--- src/gpu/kernel.cu
texture<real> tex;
__global__ void kernel(real *out) { *out = tex1Dfetch(tex, 0); }
//--- src/main.cu
#include <math/real.h>
#include "kernel.cu"
void run(real *out) { kernel<<<1, 1>>>(out); }
//--- old code/stale.cu
texture<float> stale;
