// RUN: %migrate --invalid-input --exit=1 --partial | FileCheck %s
// No name is changed where the program may have its own, in this configuration or another.
// CHECK: branch.cu:6:{{.*}} error: 'saturate' is gone
// CHECK: branch.cu:3:{{.*}} note: the program has its own of that name
// CHECK: macro.cu:4:{{.*}} error: 'mul24' is gone
// CHECK: missing.cu:2:{{.*}} error: 'saturate' is gone
// CHECK: wrapper.cu:2:{{.*}} error: 'cudaThreadSynchronize' is gone
// CHECK: === branch.cu
// CHECK: *x = saturate(*x);
// CHECK: === harmless.cu
// CHECK: void wait() { cudaDeviceSynchronize(); cudaDeviceReset(); }
// CHECK: === macro.cu
// CHECK: *x = mul24(*x, *x);
// CHECK: === missing.cu
// CHECK: *x = saturate(*x); *y = __saturatef(*y);
// CHECK: === wrapper.cu
// CHECK: void wait() { cudaThreadSynchronize(); }
//--- branch.cu
typedef float real;
#ifdef DOUBLE
__device__ double saturate(double x) { return fmin(fmax(x, 0.0), 1.0); }
#endif

__global__ void kernel(float *x) { *x = saturate(*x); }
//--- harmless.cu
#ifdef NEW
#define cudaThreadSynchronize() cudaDeviceSynchronize()
#elif defined(AMD)
#define cudaThreadExit hipDeviceReset
#endif
void wait() { cudaThreadSynchronize(); cudaThreadExit(); }
//--- macro.cu
#ifdef FULL_WIDTH
#define mul24(a, b) ((a) * (b))
#endif
__global__ void kernel(int *x) { *x = mul24(*x, *x); }
//--- missing.cu
#include "pixels.h"
__global__ void kernel(int *x, float *y) { *x = saturate(*x); *y = saturate(*y); }
//--- wrapper.cu
#define cudaThreadSynchronize() (record(), cudaDeviceSynchronize())
void wait() { cudaThreadSynchronize(); }
