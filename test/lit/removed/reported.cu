// RUN: %migrate --invalid-input --exit=1 | FileCheck %s
// CHECK: main.cu:2:{{.*}} error: the SDK's 'cutLoadPPMub' has no stand-in
// CHECK-NOT: '__shfl'
// CHECK: main.cu:10:{{.*}} error: 'cudaDeviceProp::computeMode' is gone
// CHECK: main.cu:11:{{.*}} error: 'cudaDeviceProp::clockRate' is gone
// CHECK: main.cu:13:{{.*}} error: 'cudaDeviceProp::clockRate' is gone
// CHECK: main.cu:13:{{.*}} error: 'cudaDeviceProp::computeMode' is gone
// CHECK-NOT: main.cu:15
//--- main.cu
#include <cutil_inline.h>
void load() { cutLoadPPMub("image.ppm"); }
__global__ void guarded(int *x) {
#if __CUDA_ARCH__ >= 700
  *x = __shfl_sync(~0u, *x, 0);
#else
  *x = __shfl(*x, 0);
#endif
}
void choose(cudaDeviceProp *wish) { wish->computeMode = 0; }
void alias(cudaDeviceProp p) { int &rate = p.clockRate; }
#if LEVEL > 1
void unparsed(cudaDeviceProp p) { p.clockRate /= 1000, p.computeMode++; }
#endif
#include "miscutil.h"
