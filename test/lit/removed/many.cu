// RUN: %migrate | FileCheck %s
// The summary stays short.
// CHECK: main.cu:[[@LINE+7]]:8: warning: to review: '__shfl' gets the mask of the active lanes
// CHECK: note: likewise at main.cu:[[@LINE+6]], [[@LINE+7]], [[@LINE+8]], [[@LINE+9]]
// CHECK-NEXT: 22 other removed names replaced, 1 file changed, 22 edits to review
// CHECK-NEXT: to review: main.cu:
// CHECK-NEXT: 21 more:
// CHECK-NEXT: next: if the whole warp always does, write 0xffffffff
__device__ void kernel(int *x) {
  *x = __shfl(*x, 0) + __shfl(*x, 1) + __shfl(*x, 2) + __shfl(*x, 3) + __shfl(*x, 4) + __shfl(*x, 5) + __shfl(*x, 6);
  *x = __shfl(*x, 0) + __shfl(*x, 1) + __shfl(*x, 2) + __shfl(*x, 3) + __shfl(*x, 4) + __shfl(*x, 5) + __shfl(*x, 6);
  *x = __shfl(*x, 0) + __shfl(*x, 1) + __shfl(*x, 2) + __shfl(*x, 3) + __shfl(*x, 4) + __shfl(*x, 5) + __shfl(*x, 6);
  *x = __shfl(*x, 0);
}
