// RUN: %migrate --invalid-input --no-compile | FileCheck %s
// RUN: cd %t && echo 'template <class V> struct Pick { typedef V Type; };' > pick.h && nvcc -c -o /dev/null main.cu
#include "pick.h"
template <class V> struct Reader {
  typedef typename Pick<V>::Type Texel;
  typedef texture<Texel> Reference;
  static Reference line;
  // CHECK: static __host__ __device__ typename Reference::Handle &line_slot()
  static __device__ V load() { return tex1Dfetch(line, 0); }
};
template <class V> typename Reader<V>::Reference Reader<V>::line = 0;
__global__ void kernel(float *out) { *out = Reader<float>::load(); }
