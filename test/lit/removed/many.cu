// RUN: %migrate --exit=1 | FileCheck %s
// The summary stays short.
// CHECK-COUNT-20: left: main.cu
// CHECK-NEXT: and 2 more, listed above
__global__ void kernel(int *x) {
  *x = __shfl(*x, 0) + __shfl(*x, 1) + __shfl(*x, 2) + __shfl(*x, 3) + __shfl(*x, 4) + __shfl(*x, 5) + __shfl(*x, 6);
  *x = __shfl(*x, 0) + __shfl(*x, 1) + __shfl(*x, 2) + __shfl(*x, 3) + __shfl(*x, 4) + __shfl(*x, 5) + __shfl(*x, 6);
  *x = __shfl(*x, 0) + __shfl(*x, 1) + __shfl(*x, 2) + __shfl(*x, 3) + __shfl(*x, 4) + __shfl(*x, 5) + __shfl(*x, 6);
  *x = __shfl(*x, 0);
}
