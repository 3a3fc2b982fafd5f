// RUN: %migrate --invalid-input --exit=1 -- -std=c++03 | FileCheck %s
// CHECK: warning: the shim needs C++11
// CHECK: error: this 'mulhi' is gone from CUDA 13; use '__mulhi'
// CHECK: error: this 'float2int' is gone from CUDA 13; use '__float2int_rz'
// CHECK: error: device code cannot wait for its launches
// CHECK: warning: CUDA 13 links no launch of 'elsewhere'
// CHECK: error: this 'cudaMemPrefetchAsync' is gone from CUDA 13
// CHECK-NOT: error:
texture<float> kept; // NOLINT
__global__ void convert(int *i, float *f) { *i = mulhi(i[1], i[2]) + float2int(*f); }
__global__ void parent() { cudaDeviceSynchronize(); }
template <class T> __global__ void elsewhere(T *);
void run(float *f) { elsewhere<<<1, 1>>>(f); cudaDeviceSynchronize(); }
void move(float *f) { cudaMemPrefetchAsync(f, 4, 0); }
