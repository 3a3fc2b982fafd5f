// RUN: %migrate --nvcc="-DSPACE=v2 -DPREFIX=b_" | FileCheck %s
// No edit may write out a name that -D can change.
// CHECK: (0 by parameter, 2 by slot)
#ifndef SPACE
#define SPACE v1
#endif
#ifndef PREFIX
#define PREFIX a_
#endif
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define SOURCE JOIN(PREFIX, source)
texture<float> SOURCE;
namespace SPACE {
texture<float> table;
__global__ void kernel(float *out) { *out = tex1Dfetch(table, 0) + tex1Dfetch(SOURCE, 0); }
}
void run(float *out) { SPACE::kernel<<<1, 1>>>(out); }
