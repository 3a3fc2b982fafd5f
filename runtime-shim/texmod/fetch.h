// The fetch and surface functions for typed handles, with the old argument lists and result types.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_FETCH_H
#define TEXMOD_FETCH_H

#include "handle.h"

#ifdef __CUDACC__

namespace texmod {
namespace detail {

/// What a fetch of a T returns in normalized-float mode, and what a gather of it returns.
template <class T> struct Texel {};
#define TEXMOD_TEXEL(type, normalized, gathered)                                                                       \
  template <> struct Texel<type> {                                                                                     \
    using Normalized = normalized;                                                                                     \
    using Gathered = gathered;                                                                                         \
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
#undef TEXMOD_TEXELS
#undef TEXMOD_TEXEL

template <class T, cudaTextureReadMode Mode> struct Read {
  using Fetched = T;
  using Gathered = typename Texel<T>::Gathered;
};
template <class T> struct Read<T, cudaReadModeNormalizedFloat> {
  using Fetched = typename Texel<T>::Normalized;
  using Gathered = float4;
};

/// Surface references moved any type as bytes; surface objects take only these.
template <size_t Size> struct Bits;
template <> struct Bits<1> {
  using Type = unsigned char;
};
template <> struct Bits<2> {
  using Type = unsigned short;
};
template <> struct Bits<4> {
  using Type = unsigned;
};
template <> struct Bits<8> {
  using Type = uint2;
};
template <> struct Bits<16> {
  using Type = uint4;
};

template <class To, class From> __device__ __forceinline__ To bitCast(const From &from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

} // namespace detail
} // namespace texmod

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define TEXMOD_LIST(...) __VA_ARGS__
#define TEXMOD_FETCH(name, shape, result, parameters, arguments)                                                       \
  template <class T, cudaTextureReadMode Mode>                                                                         \
  __device__ __forceinline__ typename texmod::detail::Read<T, Mode>::result name(                                      \
      texmod::Handle<T, cudaTextureType##shape, Mode> handle, TEXMOD_LIST parameters) {                                \
    return name<typename texmod::detail::Read<T, Mode>::result>(handle.object, TEXMOD_LIST arguments);                 \
  }
#define TEXMOD_FETCHES(shape, slope, parameters, arguments)                                                            \
  TEXMOD_FETCH(tex##shape, shape, Fetched, parameters, arguments)                                                      \
  TEXMOD_FETCH(tex##shape##Lod, shape, Fetched, (TEXMOD_LIST parameters, float level), (TEXMOD_LIST arguments, level)) \
  TEXMOD_FETCH(tex##shape##Grad, shape, Fetched, (TEXMOD_LIST parameters, slope dPdx, slope dPdy),                     \
               (TEXMOD_LIST arguments, dPdx, dPdy))
TEXMOD_FETCH(tex1Dfetch, 1D, Fetched, (int x), (x))
TEXMOD_FETCH(tex2Dgather, 2D, Gathered, (float x, float y, int comp = 0), (x, y, comp))
TEXMOD_FETCHES(1D, float, (float x), (x))
TEXMOD_FETCHES(2D, float2, (float x, float y), (x, y))
TEXMOD_FETCHES(3D, float4, (float x, float y, float z), (x, y, z))
TEXMOD_FETCHES(1DLayered, float, (float x, int layer), (x, layer))
TEXMOD_FETCHES(2DLayered, float2, (float x, float y, int layer), (x, y, layer))
TEXMOD_FETCHES(Cubemap, float4, (float x, float y, float z), (x, y, z))
TEXMOD_FETCHES(CubemapLayered, float4, (float x, float y, float z, int layer), (x, y, z, layer))

#define TEXMOD_SURFACE(shape, parameters, arguments)                                                                   \
  template <class T>                                                                                                   \
  __device__ __forceinline__ T surf##shape##read(texmod::SurfaceHandle<void, cudaSurfaceType##shape> handle,           \
                                                 TEXMOD_LIST parameters,                                               \
                                                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
    return texmod::detail::bitCast<T>(surf##shape##read<typename texmod::detail::Bits<sizeof(T)>::Type>(               \
        handle.object, TEXMOD_LIST arguments, mode));                                                                  \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  __device__ __forceinline__ void surf##shape##read(                                                                   \
      T *result, texmod::SurfaceHandle<void, cudaSurfaceType##shape> handle, TEXMOD_LIST parameters,                   \
      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                                                           \
    *result = surf##shape##read<T>(handle, TEXMOD_LIST arguments, mode);                                               \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  __device__ __forceinline__ void surf##shape##write(                                                                  \
      T value, texmod::SurfaceHandle<void, cudaSurfaceType##shape> handle, TEXMOD_LIST parameters,                     \
      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                                                           \
    surf##shape##write(texmod::detail::bitCast<typename texmod::detail::Bits<sizeof(T)>::Type>(value), handle.object,  \
                       TEXMOD_LIST arguments, mode);                                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
TEXMOD_SURFACE(1D, (int x), (x))
TEXMOD_SURFACE(2D, (int x, int y), (x, y))
TEXMOD_SURFACE(3D, (int x, int y, int z), (x, y, z))
TEXMOD_SURFACE(1DLayered, (int x, int layer), (x, layer))
TEXMOD_SURFACE(2DLayered, (int x, int y, int layer), (x, y, layer))
TEXMOD_SURFACE(Cubemap, (int x, int y, int face), (x, y, face))
TEXMOD_SURFACE(CubemapLayered, (int x, int y, int layerFace), (x, y, layerFace))
#undef TEXMOD_SURFACE
#undef TEXMOD_FETCHES
#undef TEXMOD_FETCH
#undef TEXMOD_LIST

#endif // __CUDACC__
#endif
