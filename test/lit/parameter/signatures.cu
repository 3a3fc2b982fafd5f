// RUN: %migrate | FileCheck %s
// CHECK: 2 by parameter, 0 by slot
texture<float> a;
texture<uchar4, 2, cudaReadModeNormalizedFloat> b;
__device__ float none(void);
// CHECK: float none(cudaTextureObject_t a);
__device__ float none() { return tex1Dfetch(a, 0); }
// CHECK: float none(cudaTextureObject_t a) { return tex1Dfetch<float>(a, 0); }
__device__ float scaled(int i, float by = 2) { return by * tex2D(b, i, 0).x + none(); }
// CHECK: scaled(cudaTextureObject_t a, cudaTextureObject_t b, int i, float by = 2) { return by * tex2D<float4>(b, i, 0).x + none(a); }
__device__ float down(int n) { return n ? down(n - 1) : none(); }
// CHECK: down(cudaTextureObject_t a, int n) { return n ? down(a, n - 1) : none(a); }
template <class... Rest> __global__ void sum(float *out, Rest... rest) { *out = scaled(1) + down(2); }
// CHECK: sum(cudaTextureObject_t a, cudaTextureObject_t b, float *out, Rest... rest) { *out = scaled(a, b, 1) + down(a, 2); }
template __global__ void sum<int>(float *, int);
// CHECK: template __global__ void sum<int>(cudaTextureObject_t a, cudaTextureObject_t b, float *, int);
void run(float *out) {
  cudaFuncSetCacheConfig(sum<int>, cudaFuncCachePreferL1);
  // CHECK: cudaFuncSetCacheConfig(sum<int>, cudaFuncCachePreferL1);
  sum<<<1, 1>>>(out, 1);
  // CHECK: sum<<<1, 1>>>(a.object(), b.object(), out, 1);
}
