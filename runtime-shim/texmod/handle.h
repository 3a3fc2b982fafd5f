// What device code holds in place of a reference. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_HANDLE_H
#define TEXMOD_HANDLE_H

#include <cuda_runtime.h>

namespace texmod {

/// A texture object that knows its texel type, so that `tex2D(handle, x, y)` needs no template argument.
/// Trivially copyable; it owns nothing.
template <class T, int Dim = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType> struct Handle {
  cudaTextureObject_t object;
};

/// The handles of a TextureArray. Trivially copyable; it owns nothing.
template <class T, int Dim = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType> struct HandleArray {
  const cudaTextureObject_t *objects; ///< In device memory.
  size_t count;

  /// An index past the end gives an unbound texture.
  __device__ Handle<T, Dim, Mode> operator[](size_t index) const { return {index < count ? objects[index] : 0}; }
};

/// A Handle for a surface.
template <class T, int Dim = cudaSurfaceType1D> struct SurfaceHandle {
  cudaSurfaceObject_t object;
};

} // namespace texmod

#endif
