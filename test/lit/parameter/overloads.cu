// RUN: %migrate | FileCheck %s
// CHECK: 'risky' goes through a slot{{.*}}a call of 'near' could go to this overload
texture<float> tex, risky;
// A plain object is an integer, which would make pick(1, 2) ambiguous.
__device__ float pick(int i) { return tex1Dfetch(tex, i); }
// CHECK: float pick(texmod::Handle<float> tex, int i)
__device__ float pick(float a, int b) { return a + b; }
// CHECK: float pick(float a, int b)
__device__ float near(long i) { return tex1Dfetch(risky, i); }
template <class T> __device__ float near(T, int) { return 0; }
__global__ void kernel(float *out) { *out = pick(1) + pick(1, 2) + near(1); }
// CHECK: *out = pick(tex, 1) + pick(1, 2) + near(1);
void run(float *out) { kernel<<<1, 1>>>(out); }
