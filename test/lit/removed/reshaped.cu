// RUN: %migrate --invalid-input --exit=1 -- -std=c++03 | FileCheck %s
// CHECK: error: the shim needs C++11
// CHECK: error: 'float2int' is gone from CUDA 12; use '__float2int' with the suffix of its rounding mode
// CHECK: error: device code cannot wait for its launches
// CHECK: warning: CUDA 13 links no launch of 'elsewhere'
// CHECK-NOT: error:
texture<float> kept; // NOLINT
__global__ void convert(int *i, float *f, cudaRoundMode mode) { *i = float2int(*f, mode); }
__global__ void parent() { cudaDeviceSynchronize(); }
template <class T> __global__ void elsewhere(T *);
void run(float *f) { elsewhere<<<1, 1>>>(f); cudaDeviceSynchronize(); }
