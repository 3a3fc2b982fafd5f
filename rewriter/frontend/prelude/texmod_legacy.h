// Includes the toolkit, and declares the functions that it has removed, so that old code parses. Textures and surfaces
// are in texmod_references.h.
#ifndef TEXMOD_PRELUDE_LEGACY
#define TEXMOD_PRELUDE_LEGACY

#ifdef TEXMOD_RUNTIME_API_ONLY
#include <cuda_runtime_api.h>
#else
#include <cuda_runtime.h>
#endif
#undef sharedMemPerBlockOptin

#ifdef __CUDACC__
// As templates, so that the toolkit's or the program's own function of the same name is preferred.
template <class = void> __device__ float saturate(float);
template <class = void> __device__ int float_as_int(float);
template <class = void> __device__ float int_as_float(int);
template <class = void> __device__ unsigned float_as_uint(float);
template <class = void> __device__ float uint_as_float(unsigned);
template <class = void> __device__ void syncthreads();
template <class = void> __device__ int mul24(int, int);
template <class = void> __device__ unsigned umul24(unsigned, unsigned);
template <class A, class B> __device__ decltype(A() % B()) mulhi(A, B);
template <class A, class B> __device__ decltype(A() % B()) mul64hi(A, B);
template <class = void> __device__ int float2int(float, int = 0);
template <class = void> __device__ unsigned float2uint(float, int = 0);
template <class = void> __device__ float int2float(int, int = 0);
template <class = void> __device__ float uint2float(unsigned, int = 0);
#endif

#if CUDART_VERSION >= 13000
template <class T> cudaError_t cudaMemPrefetchAsync(T *, size_t, int, cudaStream_t = 0);
template <class T> cudaError_t cudaMemAdvise(T *, size_t, cudaMemoryAdvise, int);
extern "C" {
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
}
#endif

#endif
