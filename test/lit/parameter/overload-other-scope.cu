// RUN: %migrate | FileCheck %s
// With a plain object, which is an integer, `at(t, 3)` could go to grid::at, and `at(x, y)` to the reader.
// CHECK: float at(texmod::Handle<float> t, int i)
// CHECK: o[0] = at(x, y); o[1] = at(t, 3);
texture<float> t;
namespace grid { __device__ float at(float x, float y) { return x * 100 + y; } }
using namespace grid;
__device__ float at(int i) { return tex1Dfetch(t, i); }
__global__ void k(float *o, int x, int y) { o[0] = at(x, y); o[1] = at(3); }
