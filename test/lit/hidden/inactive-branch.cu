// RUN: %migrate --nvcc=-DEXTRA | FileCheck %s
// RUN: %migrate --nvcc=-DEXTRA --config=-DEXTRA | FileCheck %s
// Only the arm that the flags leave out has a bind among the arguments, and a field that goes to printf.
// CHECK: 'read' is launched with an argument that may bind a texture
// CHECK: printf("%f\n", source.mipmapLevelBias.raw());
//--- a.cu
#include <cstdio>
texture<float> source;
__global__ void read(float *out, int) { *out = tex1Dfetch(source, 0); }
int rebind(float *p) { return cudaBindTexture(0, source, p, 4); }
void step(float *a, float *b, float *out) {
  rebind(a);
  read<<<1, 1>>>(out, 0);
#ifdef EXTRA
  read<<<1, 1>>>(out, rebind(b));
  printf("%f\n", source.mipmapLevelBias);
#endif
}
