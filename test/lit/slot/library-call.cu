// RUN: %migrate --exclude=library -- -isystem library | FileCheck %s
// CHECK: 'fetch' is called by the library function 'apply'
// CHECK: return tex1Dfetch(tex_slot, i);
//--- library/apply.h
template <class Source> __device__ float apply(Source source) { return source.fetch(1); }
//--- main.cu
#include <apply.h>
texture<float> tex;
struct Table { __device__ float fetch(int i) { return tex1Dfetch(tex, i); } };
__global__ void kernel(float *out) { *out = apply(Table()) + Table().fetch(2); }
void run(float *out) { kernel<<<1, 1>>>(out); }
