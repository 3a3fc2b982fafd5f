// RUN: %migrate | FileCheck %s
// CHECK: 1 by parameter
#include <iostream>
#ifndef __NVCC__
#error nvcc only
#endif
texture<float> tex;
template <class T> struct Box;
template <class T> std::ostream &operator<<(std::ostream &, Box<T>);
template <class T> struct Box { friend std::ostream &operator<< <>(std::ostream &, Box); };
static float twice(float);
static __device__ float twice(float x) { return 2 * tex1Dfetch(tex, x); }
// CHECK: static float twice(cudaTextureObject_t tex, float);
template <class T> __global__ void kernel(T *out) {
  register dim3 block = blockDim;
  int narrow[] = {block.x};
  *out = twice(narrow[0]);
}
void run(float *out, int n) { kernel<float> << <min(n, 4), max(n >> 1, 1) >> >(out); }
// CHECK: kernel<float> << <min(n, 4), max(n >> 1, 1) >> >(tex.object(), out);
