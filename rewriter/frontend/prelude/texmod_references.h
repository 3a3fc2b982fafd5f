// Declares texture and surface references, from the documented signatures. It must follow texmod_legacy.h.
// It is not precompiled, so it uses reserved names: a unit's flags may hold -DT=float.
#ifndef TEXMOD_PRELUDE_REFERENCES
#define TEXMOD_PRELUDE_REFERENCES

#if CUDART_VERSION >= 12000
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
template <class _Texel, int _Dim = 1, cudaTextureReadMode _Mode = cudaReadModeElementType>
struct TEXMOD_BUILTIN(texture) texture : textureReference {
  texture(int = 0, cudaTextureFilterMode = cudaFilterModePoint, cudaTextureAddressMode = cudaAddressModeClamp);
  texture(int, cudaTextureFilterMode, cudaTextureAddressMode, cudaChannelFormatDesc);
};
template <class _Texel, int _Dim = 1> struct TEXMOD_BUILTIN(surface) surface : surfaceReference {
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
template <class _Texel, cudaTextureReadMode _Mode> struct _Read {
  typedef _Texel _Fetched;
};
template <class _Texel> struct _Gather {};
#define TEXMOD_TEXEL(type, normalized, gathered)                                                                       \
  template <> struct _Read<type, cudaReadModeNormalizedFloat> {                                                        \
    typedef normalized _Fetched;                                                                                       \
  };                                                                                                                   \
  template <> struct _Gather<type> {                                                                                   \
    typedef gathered _Fetched;                                                                                         \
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
  template <class _Texel, cudaTextureReadMode _Mode>                                                                   \
  __device__ typename texmod_prelude::_Read<_Texel, _Mode>::_Fetched name(                                             \
      texture<_Texel, cudaTextureType##shape, _Mode>, __VA_ARGS__);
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
template <class _Texel>
__device__ typename texmod_prelude::_Gather<_Texel>::_Fetched tex2Dgather(texture<_Texel, 2>, float, float, int = 0);
template <class _Texel>
__device__ float4 tex2Dgather(texture<_Texel, 2, cudaReadModeNormalizedFloat>, float, float, int = 0);

#endif // __CUDACC__
#endif // CUDA 12

// Clang's own CUDA headers leave these out for every toolkit.
#if defined(__CUDA__) || (defined(__CUDACC__) && CUDART_VERSION >= 12000)
#define TEXMOD_EDGE cudaSurfaceBoundaryMode = cudaBoundaryModeTrap
#define TEXMOD_MOVES(shape, ...)                                                                                       \
  template <class _Texel>                                                                                              \
  __device__ _Texel surf##shape##read(surface<void, cudaSurfaceType##shape>, __VA_ARGS__, TEXMOD_EDGE);                \
  template <class _Texel>                                                                                              \
  __device__ void surf##shape##read(_Texel *, surface<void, cudaSurfaceType##shape>, __VA_ARGS__, TEXMOD_EDGE);        \
  template <class _Texel>                                                                                              \
  __device__ void surf##shape##write(_Texel, surface<void, cudaSurfaceType##shape>, __VA_ARGS__, TEXMOD_EDGE);
TEXMOD_MOVES(1D, int)
TEXMOD_MOVES(2D, int, int)
TEXMOD_MOVES(3D, int, int, int)
TEXMOD_MOVES(1DLayered, int, int)
TEXMOD_MOVES(2DLayered, int, int, int)
TEXMOD_MOVES(Cubemap, int, int, int)
TEXMOD_MOVES(CubemapLayered, int, int, int)
#endif

#endif
