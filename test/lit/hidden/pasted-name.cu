// RUN: %migrate --nvcc=-DCACHED | FileCheck %s
texture<float> massTex;
#ifdef CACHED
#define FETCH(t, i) tex1Dfetch(t##Tex, i)
// CHECK: #define FETCH(t, i) tex1Dfetch(t##Tex, i)
// CHECK: kernel(texmod::Handle<float> massTex, float *mass)
#else
#define FETCH(t, i) t[i]
#endif
__global__ void kernel(float *mass) { *mass = FETCH(mass, 1); }
void run(float *mass) { cudaBindTexture(0, massTex, mass); kernel<<<1, 1>>>(mass); }
