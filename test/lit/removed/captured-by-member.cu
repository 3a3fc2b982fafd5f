// RUN: %migrate | FileCheck %s
// CHECK: void cudaDeviceSynchronize() { ::cudaDeviceSynchronize(); }
struct Gpu {
  void cudaDeviceSynchronize() { cudaThreadSynchronize(); }
};
