// RUN: %migrate --invalid-input | FileCheck %s
// Each of these has an exact successor, wherever it stands.
// CHECK-NOT: to review
// CHECK: #include <nvtx3/nvToolsExt.h>
// CHECK-NEXT: #include <cuda.h>
// CHECK-NEXT: #include <curand_kernel.h>
// CHECK: #if defined(__CUDACC_VER__) && (__CUDACC_VER_MAJOR__ * 10000 +
// CHECK: #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
// CHECK-NEXT: __device__ double atomicAdd(
// CHECK: __syncthreads();
// CHECK: struct Less {
// CHECK: struct Negate : Less {
// CHECK: return (attributes.type == cudaMemoryTypeManaged);
// CHECK: #if CUFFT_VER_MAJOR < 12
// CHECK-NEXT: NAME(CUFFT_PARSE_ERROR)
// CHECK: #if CUFFT_VER_MAJOR < 12
// CHECK-NEXT: case CUFFT_LICENSE_ERROR: {
// CHECK: #if CUFFT_VER_MAJOR < 12
// CHECK-NEXT: case CUFFT_INCOMPLETE_PARAMETER_LIST:
#include <sm_11_atomic_functions.h>
#include <math_functions.hpp>
#include <nvToolsExt.h>
#include <curand_kernel.h>
#include <cufft.h>
#include <thrust/functional.h>
#if defined(__CUDACC_VER__) && __CUDACC_VER__ < 80000
#error too old
#endif
__device__ double atomicAdd(double *sum, double value) {
  return atomicCAS((unsigned long long *)sum, 0, __double_as_longlong(value));
}
__global__ void kernel(double *out) {
  atomicAdd(out, 1.0);
  syncthreads();
#if CUDA_VERSION >= 9000
  *out = __shfl_sync(~0u, *out, 0);
#else
#error too old
#endif
}
struct Less : public thrust::binary_function<int, int, bool> {};
struct Negate : thrust::unary_function<int, int>, Less {};
bool isManaged(const cudaPointerAttributes &attributes) { return attributes.isManaged; }
#define NAME(result) case result: return #result;
const char *name(cufftResult result) {
  switch (result) {
    NAME(CUFFT_PARSE_ERROR)
    case CUFFT_LICENSE_ERROR: { return "licence"; }
    case CUFFT_INCOMPLETE_PARAMETER_LIST: exit(1);
    default: return "";
  }
}
