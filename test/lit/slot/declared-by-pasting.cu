// RUN: %migrate | FileCheck %s
// All the names that one invocation pastes share their place, and the slot's is new among them.
// CHECK: tex1Dfetch(texels_##T##_slot, i)
template <class Reader> __global__ void kernel(Reader read, float *out) { *out = read(0); }
#define MAKE(T) \
  texture<T, 1> texels_##T; \
  struct Reader_##T { __device__ T operator()(int i) const { return tex1Dfetch(texels_##T, i); } }; \
  void run_##T(T *in, float *out) { cudaBindTexture(0, texels_##T, in, 4); kernel<<<1, 1>>>(Reader_##T(), out); }
MAKE(float)
