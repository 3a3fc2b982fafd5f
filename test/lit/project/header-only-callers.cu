// RUN: %migrate | FileCheck %s
// RUN: cd %t && nvcc -I. -x cu -c -o /dev/null user.cu.txt && nvcc -I. -DLIB_USE_TEXTURE -x cu -c -o /dev/null user.cu.txt
// No unit includes these headers, and the caller is in another one than the texture.
// CHECK: texmod::Texture<float, 1> cached
// CHECK: load<Cached>(threadIdx.x, in)
//--- lib/cache.h
#pragma once
#ifdef LIB_USE_TEXTURE
texture<float, 1> cached;
#endif
inline void attach(const float *p) {
#ifdef LIB_USE_TEXTURE
  cudaBindTexture(0, cached, p);
#endif
}
template <bool Cached> __device__ float load(int i, const float *p) {
#ifdef LIB_USE_TEXTURE
  if (Cached) return tex1Dfetch(cached, i);
#endif
  return p[i];
}
//--- lib/copy.h
#pragma once
#include <lib/cache.h>
template <class T, bool Cached> __global__ void copy_kernel(T *out, const T *in) { out[threadIdx.x] = load<Cached>(threadIdx.x, in); }
template <class T> void copy(T *out, const T *in) { attach(in); copy_kernel<T, true><<<1, 32>>>(out, in); }
//--- user.cu.txt
#include <lib/copy.h>
int main() { copy<float>(0, 0); }
