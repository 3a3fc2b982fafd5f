// Makes Clang read CUDA as nvcc's front end does. nvcc does not overload on __host__ and __device__, and the
// toolkit's headers count on that; so here the qualifiers are annotations, and any function may call any other.
#pragma clang system_header

#undef __CUDA__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __NV_NO_HOST_COMPILER_CHECK 1
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

#include <crt/host_defines.h>
#undef __location__
#define __location__(a) __attribute__((annotate("texmod." #a)))
#undef __annotate__
#define __annotate__(a)
#undef __global__
#define __global__ __attribute__((global))
#undef __noinline__
#define __noinline__

// The bodies of the fetch functions call this, which is built into nvcc.
void __nv_tex_surf_handler(const char *, ...);

// Some of the toolkit's declarations now clash with Clang's built-in ones. The earlier one stays, which serves.
#pragma clang force_cuda_host_device begin
#include "texmod_fields.h"

#include "texmod_legacy.h"

#include <new> // nvcc has it for the device.

// Any earlier, this would bring <functional> into every unit, and with it names such as std::size that nvcc lacks.
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#undef __CUDACC_VER__
#define __CUDACC_VER__ (__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)

// What Clang turns <<<...>>> into, on the host and on the device.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, struct CUstream_st * = 0);
