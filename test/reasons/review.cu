// The reasons for an edit to review.

//=== active-mask
__global__ void kernel(int *out) {
  if (threadIdx.x < 16) *out = __shfl(*out, 0); // <--
}

//=== own-built-in --invalid-input
__device__ double atomicAdd(double *sum, double value) { return *sum += value; } // <--

//=== symbol-by-string
__constant__ float scale;
void set(float value) { cudaMemcpyToSymbol("scale", &value, 4); } // <--

//=== stand-in --invalid-input
#include <cutil_inline.h> // <--
void wait() { cutilSafeCall(cudaDeviceSynchronize()); }

//=== raised-standard
//--- Makefile
NVCCFLAGS = -std=c++11 # // <--
//--- main.cu
#include <thrust/version.h>

//=== sixty-four-bits
//--- Makefile
NVCCFLAGS = -m32 # // <--
//--- main.cu
__global__ void kernel() {}
