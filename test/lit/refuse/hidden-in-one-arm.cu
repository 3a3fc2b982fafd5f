// RUN: %migrate --exit=1 | FileCheck %s
// On the host the names are the program's own, and no arm leads a parse to the other side.
texture<float> table;
namespace cpu {
const float table[] = {1, 2, 3};
inline float tex1Dfetch(const float *values, int i) { return values[i]; }
}
__host__ __device__ float get(int i) {
#ifndef __CUDA_ARCH__
  using cpu::table;
  using cpu::tex1Dfetch;
#endif
  return tex1Dfetch(table, i);
  // CHECK: main.cu:[[@LINE-1]]:21: error: this use of 'table' could not be parsed
}
__global__ void kernel(float *out) { *out = get(0); }
