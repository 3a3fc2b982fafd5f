// RUN: %migrate --nvcc=-DMORE | FileCheck %s
// A parameter under another name cannot serve the macro, and once the macro names slots, so must all its uses.
// CHECK: 0 by parameter, 2 by slot
texture<float> aTex, bTex;
#define FETCH(t, i) tex1Dfetch(t##Tex, i)
// CHECK: #define FETCH(t, i) tex1Dfetch(t##Tex_slot, i)
__global__ void kernel(float *out) {
  *out = FETCH(a, 0) + tex1Dfetch(bTex, 1);
  { float aTex = 2; *out *= aTex; }
#ifdef MORE
  *out += FETCH(b, 0);
#endif
}
void run(float *out) { kernel<<<1, 1>>>(out); }
