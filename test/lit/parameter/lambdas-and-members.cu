// RUN: %migrate | FileCheck %s
// CHECK: 1 by parameter
texture<float> tex;
template <class T> struct Reader {
  __device__ T get(int i) const;
  // CHECK: T get(cudaTextureObject_t tex, int i) const;
};
template <class T> __device__ T Reader<T>::get(int i) const { return tex1Dfetch(tex, i); }
// CHECK: Reader<T>::get(cudaTextureObject_t tex, int i) const
__global__ void kernel(float *out, int n) {
  auto bare = [](int i) { return tex1Dfetch(tex, i); };
  // CHECK: auto bare = [tex](int i)
  auto named = [n]() { return Reader<float>().get(n); };
  // CHECK: auto named = [tex, n]() { return Reader<float>().get(tex, n); };
  auto all = [&]() { return tex1Dfetch(tex, n); };
  // CHECK: auto all = [&]()
  *out = bare(0) + named() + all();
}
void run(float *out) { kernel<<<1, 1>>>(out, 1); }
