// Declares what the toolkit in use has removed, from the documented signatures, so that old code parses.
#ifndef TEXMOD_PRELUDE_LEGACY
#define TEXMOD_PRELUDE_LEGACY

#ifdef TEXMOD_RUNTIME_API_ONLY
#include <cuda_runtime_api.h>
#else
#include <cuda_runtime.h>
#endif
#undef sharedMemPerBlockOptin

#if CUDART_VERSION >= 12000 && !defined(TEXMOD_WITHOUT_REFERENCES)
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  int __cudaReserved[14];
};
struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
};

#ifdef __CUDA__
#define TEXMOD_BUILTIN(kind) __attribute__((device_builtin_##kind##_type))
#else
#define TEXMOD_BUILTIN(kind)
#endif
template <class T, int Dim = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct TEXMOD_BUILTIN(texture) texture : textureReference {
  texture(int = 0, cudaTextureFilterMode = cudaFilterModePoint, cudaTextureAddressMode = cudaAddressModeClamp);
  texture(int, cudaTextureFilterMode, cudaTextureAddressMode, cudaChannelFormatDesc);
};
template <class T, int Dim = 1> struct TEXMOD_BUILTIN(surface) surface : surfaceReference {
  surface();
  surface(cudaChannelFormatDesc);
};

#define TEXMOD_DESC const cudaChannelFormatDesc
#define TEXMOD_BOTH(name, ...)                                                                                         \
  cudaError_t name(__VA_ARGS__(const textureReference *, TEXMOD_DESC *));                                              \
  cudaError_t name(__VA_ARGS__(const textureReference &, TEXMOD_DESC &));
#define TEXMOD_LINEAR(ref, desc) size_t *, ref, const void *, desc, size_t = 0xffffffff
#define TEXMOD_ROWS(ref, desc) size_t *, ref, const void *, desc, size_t, size_t, size_t
#define TEXMOD_ARRAY(ref, desc) ref, cudaArray_const_t, desc
#define TEXMOD_MIPMAPS(ref, desc) ref, cudaMipmappedArray_const_t, desc
#define TEXMOD_ALONE(ref, desc) ref
#define TEXMOD_OFFSET(ref, desc) size_t *, ref
TEXMOD_BOTH(cudaBindTexture, TEXMOD_LINEAR)
TEXMOD_BOTH(cudaBindTexture2D, TEXMOD_ROWS)
TEXMOD_BOTH(cudaBindTextureToArray, TEXMOD_ARRAY)
TEXMOD_BOTH(cudaBindTextureToMipmappedArray, TEXMOD_MIPMAPS)
TEXMOD_BOTH(cudaUnbindTexture, TEXMOD_ALONE)
TEXMOD_BOTH(cudaGetTextureAlignmentOffset, TEXMOD_OFFSET)
cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *, size_t = 0xffffffff);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *, size_t, size_t, size_t);
cudaError_t cudaBindTextureToArray(const textureReference &, cudaArray_const_t);
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &, cudaMipmappedArray_const_t);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *, cudaArray_const_t, TEXMOD_DESC *);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, cudaArray_const_t, TEXMOD_DESC &);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, cudaArray_const_t);
#define TEXMOD_EXPLICIT(name)                                                                                          \
  template <class, int, cudaTextureReadMode = cudaReadModeElementType> cudaError_t name(...);
TEXMOD_EXPLICIT(cudaBindTexture)
TEXMOD_EXPLICIT(cudaBindTexture2D)
TEXMOD_EXPLICIT(cudaBindTextureToArray)
TEXMOD_EXPLICIT(cudaBindTextureToMipmappedArray)
TEXMOD_EXPLICIT(cudaBindSurfaceToArray)
TEXMOD_EXPLICIT(cudaUnbindTexture)
TEXMOD_EXPLICIT(cudaGetTextureAlignmentOffset)
cudaError_t cudaGetTextureReference(const textureReference **, const void *);
cudaError_t cudaGetSurfaceReference(const surfaceReference **, const void *);

#ifdef __CUDACC__
namespace texmod_prelude {
template <class T, cudaTextureReadMode Mode> struct Read {
  typedef T Fetched;
};
template <class T> struct Gather {};
#define TEXMOD_TEXEL(type, normalized, gathered)                                                                       \
  template <> struct Read<type, cudaReadModeNormalizedFloat> {                                                         \
    typedef normalized Fetched;                                                                                        \
  };                                                                                                                   \
  template <> struct Gather<type> {                                                                                    \
    typedef gathered Fetched;                                                                                          \
  };
#define TEXMOD_TEXELS(scalar, vector)                                                                                  \
  TEXMOD_TEXEL(scalar, float, vector##4)                                                                               \
  TEXMOD_TEXEL(vector##1, float1, vector##4)                                                                           \
  TEXMOD_TEXEL(vector##2, float2, vector##4)                                                                           \
  TEXMOD_TEXEL(vector##3, float3, vector##4)                                                                           \
  TEXMOD_TEXEL(vector##4, float4, vector##4)
TEXMOD_TEXEL(char, float, char4)
TEXMOD_TEXELS(signed char, char)
TEXMOD_TEXELS(unsigned char, uchar)
TEXMOD_TEXELS(short, short)
TEXMOD_TEXELS(unsigned short, ushort)
TEXMOD_TEXELS(int, int)
TEXMOD_TEXELS(unsigned, uint)
TEXMOD_TEXELS(float, float)
} // namespace texmod_prelude

#define TEXMOD_READ(name, shape, ...)                                                                                  \
  template <class T, cudaTextureReadMode Mode>                                                                         \
  __device__                                                                                                           \
      typename texmod_prelude::Read<T, Mode>::Fetched name(texture<T, cudaTextureType##shape, Mode>, __VA_ARGS__);
#define TEXMOD_READS(shape, slope, ...)                                                                                \
  TEXMOD_READ(tex##shape, shape, __VA_ARGS__)                                                                          \
  TEXMOD_READ(tex##shape##Lod, shape, __VA_ARGS__, float)                                                              \
  TEXMOD_READ(tex##shape##Grad, shape, __VA_ARGS__, slope, slope)
TEXMOD_READ(tex1Dfetch, 1D, int)
TEXMOD_READS(1D, float, float)
TEXMOD_READS(2D, float2, float, float)
TEXMOD_READS(3D, float4, float, float, float)
TEXMOD_READS(1DLayered, float, float, int)
TEXMOD_READS(2DLayered, float2, float, float, int)
TEXMOD_READS(Cubemap, float4, float, float, float)
TEXMOD_READS(CubemapLayered, float4, float, float, float, int)
template <class T>
__device__ typename texmod_prelude::Gather<T>::Fetched tex2Dgather(texture<T, 2>, float, float, int = 0);
template <class T> __device__ float4 tex2Dgather(texture<T, 2, cudaReadModeNormalizedFloat>, float, float, int = 0);

#endif // __CUDACC__
#endif // CUDA 12

// Clang's own CUDA headers leave these out for every toolkit.
#if defined(__CUDA__) || (defined(__CUDACC__) && CUDART_VERSION >= 12000 && !defined(TEXMOD_WITHOUT_REFERENCES))
#define TEXMOD_EDGE cudaSurfaceBoundaryMode = cudaBoundaryModeTrap
#define TEXMOD_MOVES(shape, ...)                                                                                       \
  template <class T> __device__ T surf##shape##read(surface<void, cudaSurfaceType##shape>, __VA_ARGS__, TEXMOD_EDGE);  \
  template <class T>                                                                                                   \
  __device__ void surf##shape##read(T *, surface<void, cudaSurfaceType##shape>, __VA_ARGS__, TEXMOD_EDGE);             \
  template <class T>                                                                                                   \
  __device__ void surf##shape##write(T, surface<void, cudaSurfaceType##shape>, __VA_ARGS__, TEXMOD_EDGE);
TEXMOD_MOVES(1D, int)
TEXMOD_MOVES(2D, int, int)
TEXMOD_MOVES(3D, int, int, int)
TEXMOD_MOVES(1DLayered, int, int)
TEXMOD_MOVES(2DLayered, int, int, int)
TEXMOD_MOVES(Cubemap, int, int, int)
TEXMOD_MOVES(CubemapLayered, int, int, int)
#endif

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
