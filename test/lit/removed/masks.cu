// RUN: %migrate | FileCheck %s
// The whole warp is named only where each caller is shown to bring it.
// RUN: %migrate --exact --exit=1 --partial --no-compile | FileCheck --check-prefix=EXACTCHECK %s
// EXACTCHECK: error: held back by --exact: '__shfl_xor' gets the mask of the active lanes
// EXACTCHECK: int always(int value) { return __shfl_xor_sync(0xffffffff, value, 1); }
// EXACTCHECK: int sometimes(int value) { return __shfl_xor(value, 1); }
__device__ int always(int value) { return __shfl_xor(value, 1); }
// CHECK: int always(int value) { return __shfl_xor_sync(0xffffffff, value, 1); }
__device__ int sometimes(int value) { return __shfl_xor(value, 1); }
// CHECK: int sometimes(int value) { return __shfl_xor_sync(__activemask(), value, 1); }
__device__ int uncalled(int value) { return __any(value); }
// CHECK: int uncalled(int value) { return __any_sync(__activemask(), value); }
__device__ int early(int value) {
  if (value < 0) return 0;
  return __shfl(value, 1);
  // CHECK: return __shfl_sync(__activemask(), value, 1);
}
template <class T> __device__ T counted(T value, int count) {
  while (count-- > 0) value += __shfl_up(value, 1);
  // CHECK: value += __shfl_up_sync(0xffffffff, value, 1);
  return value;
}
__device__ int switched(int value) { return __shfl_down(value, 4); }
// CHECK: return __shfl_down_sync(__activemask(), value, 4);
#define UNUSED(value) __ballot(value)
// CHECK: #define UNUSED(value) __ballot_sync(__activemask(), value)
__global__ void kernel(int *out, int *next, int count) {
  int value = always(threadIdx.x) + sometimes(1) + early(*out) + counted(*out, count + blockIdx.x) + switched(1);
  if (threadIdx.x % 2) value += sometimes(2);
#ifdef MORE
  if (threadIdx.x % 2) value += switched(2);
#endif
  for (int row = 0; row < count;) {
    if (threadIdx.x == 0) *out = atomicAdd(next, 1);
    row = __shfl(*out, 0);
    // CHECK: row = __shfl_sync(0xffffffff, *out, 0);
  }
  for (int turn = 0; turn < count; ++turn) {
    value += __all(value);
    // CHECK: value += __all_sync(__activemask(), value);
    if (value > 9) break;
  }
  int limit = count, *alias = &limit;
  *alias = threadIdx.x;
  if (limit) value = __ballot(value);
  // CHECK: if (limit) value = __ballot_sync(__activemask(), value);
  *out = value;
}
