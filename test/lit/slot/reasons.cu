// RUN: %migrate -- --extended-lambda | FileCheck %s
#include <algorithm>
texture<float> a, b, c, d, e, f, g, kept;
struct Functor { __device__ float operator()() const { return tex1Dfetch(a, 0); } };
// CHECK-DAG: main.cu:[[@LINE-1]]:{{.*}} note: 'a' goes through a slot{{.*}} is an operator
struct Shape { __device__ virtual float area() { return tex1Dfetch(b, 0); } };
// CHECK-DAG: 'b' goes through a slot{{.*}}'area' is virtual
__global__ void pointed(float *out) { *out = tex1Dfetch(c, 0); }
void (*table[])(float *) = {pointed};
// CHECK-DAG: main.cu:[[@LINE-1]]:{{.*}} note: 'c' goes through a slot{{.*}}'pointed' is used through a pointer
__global__ void early(float *out);
void first(float *out) { early<<<1, 1>>>(out); }
texture<float> late;
__global__ void early(float *out) { *out = tex1Dfetch(late, 0); }
// CHECK-DAG: 'late' goes through a slot{{.*}}'early' is launched where the texture is not declared
template <class F> __global__ void apply(F f) { f(); }
void second() { apply<<<1, 1>>>([] __device__() { return tex1Dfetch(d, 0); }); }
// CHECK-DAG: 'd' goes through a slot{{.*}}in a device lambda of host code
__device__ float padded(float pad = tex1Dfetch(e, 0)) { return pad; }
// CHECK-DAG: 'e' goes through a slot{{.*}}in a parameter list
extern "C" __global__ void entry(float *out) { *out = tex1Dfetch(f, 0); }
// CHECK-DAG: 'f' goes through a slot{{.*}}may have one elsewhere
__host__ __device__ float either() {
#ifdef __CUDA_ARCH__
  return tex1Dfetch(g, 0);
#else
  return 0;
#endif
}
// CHECK-DAG: 'g' goes through a slot{{.*}}'either' is called from host code too
__global__ void simple(float *out) { *out = tex1Dfetch(kept, 0); }
void third(float *out) { cudaBindTexture(0, f, out); simple<<<1, 1>>>(out + int(either())); }
// CHECK: static __constant__ texmod::Handle<float> a_slot, b_slot, c_slot, d_slot, e_slot, f_slot, g_slot;
// CHECK-NEXT: static texmod::Texture<float> a(a_slot), b(b_slot), {{.*}} g(g_slot), kept;
// CHECK: return tex1Dfetch(a_slot, 0);
// CHECK: simple(cudaTextureObject_t kept, float *out)
