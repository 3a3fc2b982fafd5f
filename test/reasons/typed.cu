// Reasons for a typed handle in place of a plain object. check.py describes the format.

//=== type-not-spelled-out
typedef float real;
texture<real> tex; // <--
__global__ void kernel(real *out) { *out = tex1Dfetch(tex, 0); }
void run(real *out) { kernel<<<1, 1>>>(out); }

//=== fetch-is-macro
#ifdef __DEVICE_EMULATION__
#define tex1Dfetch(t, i) 0.0f // <--
#endif
texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== not-only-fetched
texture<float> tex;
__device__ float first(texture<float> source) { return tex1Dfetch(source, 0); }
__global__ void kernel(float *out) { *out = first(tex); } // <--
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== overload-takes-integer
texture<float> tex;
__device__ float pick(int i) { return tex1Dfetch(tex, i); }
__device__ float pick(float a, int b) { return a + b; } // <--
__global__ void kernel(float *out) { *out = pick(1) + pick(1, 2); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== stale-call
//--- pick.cuh
texture<float> tex;
__device__ float pick(int i) { return tex1Dfetch(tex, i); }
__device__ float pick(int row, int i) { return tex1Dfetch(tex, 8 * row + i); } // <--
//--- main.cu
#include "pick.cuh"
__global__ void kernel(float *out) { *out = pick(1) + pick(1, 2); }
void run(float *out) { kernel<<<1, 1>>>(out); }
