// RUN: %migrate | FileCheck %s
// The program's own is for GPUs that had none, so the call means the toolkit's.
// CHECK: *out = __ballot_sync(0xffffffff, *out);
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 200
__device__ unsigned __ballot(int vote) { return vote; }
#endif
__global__ void kernel(int *out) { *out = __ballot(*out); }
