// RUN: %migrate | FileCheck %s
// CHECK: 2 by parameter
#define AT(i) tex1Dfetch(mass, (i))
// CHECK: #define AT(i) tex1Dfetch<float>(mass, (i))
#define FETCH(name, i) tex1Dfetch(name##Tex, i)
// CHECK: #define FETCH(name, i) tex1Dfetch(name##Tex, i)
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
// CHECK: #define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define EACH(T) typed<T><<<1, 1>>>((T *)out)
// CHECK: #define EACH(T) typed<T><<<1, 1>>>(mass.object(), (T *)out)
texture<float> mass;
texture<int> cellTex;
template <class T> __global__ void typed(T *out) { *out = AT(0); }
__global__ void cells(float *out) { *out = FETCH(cell, 0); }
// CHECK: cells(texmod::Handle<int> cellTex, float *out) { *out = FETCH(cell, 0); }
__global__ void plain(float *out) { *out = 0; }
void run(float *out) { EACH(int); EACH(float); LAUNCH(cells, out); LAUNCH(plain, out); }
// CHECK: LAUNCH(cells, cellTex.handle(), out); LAUNCH(plain, out);
