// A twin for each removed function, with the same overloads and results: cudaBindTexture is bindTexture.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_BIND_H
#define TEXMOD_BIND_H

#include "rules.h"

#include <climits>

namespace texmod {

/// Binds linear memory. A misaligned `devPtr` is rounded down, and `*offset` gets the difference in bytes.
TEXMOD_API cudaError_t bindTexture(size_t *offset, const TextureState *texref, const void *devPtr,
                                   const cudaChannelFormatDesc *desc, size_t size = UINT_MAX) {
  return detail::bindLinear(detail::Misaligned::RoundDown, offset, texref, devPtr, desc, size);
}
TEXMOD_API cudaError_t bindTexture(size_t *offset, const TextureState &texref, const void *devPtr,
                                   const cudaChannelFormatDesc &desc, size_t size = UINT_MAX) {
  return detail::bindLinear(detail::Misaligned::RoundDown, offset, &texref, devPtr, &desc, size);
}
TEXMOD_API cudaError_t bindTexture(size_t *offset, const TextureState &texref, const void *devPtr,
                                   size_t size = UINT_MAX) {
  return detail::bindLinear(detail::Misaligned::RoundDown, offset, &texref, devPtr, &texref.channelDesc, size);
}

/// Binds rows of `width` texels that are `pitch` bytes apart.
TEXMOD_API cudaError_t bindTexture2D(size_t *offset, const TextureState *texref, const void *devPtr,
                                     const cudaChannelFormatDesc *desc, size_t width, size_t height, size_t pitch) {
  return detail::bindRows(detail::Misaligned::RoundDown, offset, texref, devPtr, desc, width, height, pitch);
}
TEXMOD_API cudaError_t bindTexture2D(size_t *offset, const TextureState &texref, const void *devPtr,
                                     const cudaChannelFormatDesc &desc, size_t width, size_t height, size_t pitch) {
  return detail::bindRows(detail::Misaligned::RoundDown, offset, &texref, devPtr, &desc, width, height, pitch);
}
TEXMOD_API cudaError_t bindTexture2D(size_t *offset, const TextureState &texref, const void *devPtr, size_t width,
                                     size_t height, size_t pitch) {
  return detail::bindRows(detail::Misaligned::RoundDown, offset, &texref, devPtr, &texref.channelDesc, width, height,
                          pitch);
}

/// As bindTexture, but index 0 is `devPtr` whatever its alignment, and `*offset` gets 0. Misaligned memory is read
/// through a copy that object() and handle() refresh on the launch's stream.
TEXMOD_API cudaError_t bindTextureAligned(size_t *offset, const TextureState *texref, const void *devPtr,
                                          const cudaChannelFormatDesc *desc, size_t size = UINT_MAX) {
  return detail::bindLinear(detail::Misaligned::Copy, offset, texref, devPtr, desc, size);
}
TEXMOD_API cudaError_t bindTextureAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                          const cudaChannelFormatDesc &desc, size_t size = UINT_MAX) {
  return detail::bindLinear(detail::Misaligned::Copy, offset, &texref, devPtr, &desc, size);
}
TEXMOD_API cudaError_t bindTextureAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                          size_t size = UINT_MAX) {
  return detail::bindLinear(detail::Misaligned::Copy, offset, &texref, devPtr, &texref.channelDesc, size);
}

/// The same for bindTexture2D. It also takes any `pitch` that holds a row.
TEXMOD_API cudaError_t bindTexture2DAligned(size_t *offset, const TextureState *texref, const void *devPtr,
                                            const cudaChannelFormatDesc *desc, size_t width, size_t height,
                                            size_t pitch) {
  return detail::bindRows(detail::Misaligned::Copy, offset, texref, devPtr, desc, width, height, pitch);
}
TEXMOD_API cudaError_t bindTexture2DAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                            const cudaChannelFormatDesc &desc, size_t width, size_t height,
                                            size_t pitch) {
  return detail::bindRows(detail::Misaligned::Copy, offset, &texref, devPtr, &desc, width, height, pitch);
}
TEXMOD_API cudaError_t bindTexture2DAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                            size_t width, size_t height, size_t pitch) {
  return detail::bindRows(detail::Misaligned::Copy, offset, &texref, devPtr, &texref.channelDesc, width, height, pitch);
}

TEXMOD_API cudaError_t bindTextureToArray(const TextureState *texref, cudaArray_const_t array,
                                          const cudaChannelFormatDesc *desc) {
  return detail::bindArray("bindTextureToArray", texref, array, nullptr, true, desc);
}
TEXMOD_API cudaError_t bindTextureToArray(const TextureState &texref, cudaArray_const_t array,
                                          const cudaChannelFormatDesc &desc) {
  return bindTextureToArray(&texref, array, &desc);
}
TEXMOD_API cudaError_t bindTextureToArray(const TextureState &texref, cudaArray_const_t array) {
  return detail::bindArray("bindTextureToArray", &texref, array, nullptr, false, nullptr);
}

TEXMOD_API cudaError_t bindTextureToMipmappedArray(const TextureState *texref, cudaMipmappedArray_const_t mipmaps,
                                                   const cudaChannelFormatDesc *desc) {
  return detail::bindMipmaps(texref, mipmaps, true, desc);
}
TEXMOD_API cudaError_t bindTextureToMipmappedArray(const TextureState &texref, cudaMipmappedArray_const_t mipmaps,
                                                   const cudaChannelFormatDesc &desc) {
  return detail::bindMipmaps(&texref, mipmaps, true, &desc);
}
TEXMOD_API cudaError_t bindTextureToMipmappedArray(const TextureState &texref, cudaMipmappedArray_const_t mipmaps) {
  return detail::bindMipmaps(&texref, mipmaps, false, nullptr);
}

TEXMOD_API cudaError_t bindSurfaceToArray(const SurfaceState *surfref, cudaArray_const_t array,
                                          const cudaChannelFormatDesc *) {
  return detail::bindSurface(surfref, array);
}
TEXMOD_API cudaError_t bindSurfaceToArray(const SurfaceState &surfref, cudaArray_const_t array,
                                          const cudaChannelFormatDesc & = cudaChannelFormatDesc()) {
  return detail::bindSurface(&surfref, array);
}

/// Kernels that are already queued keep their binding; later ones read 0.
TEXMOD_API cudaError_t unbindTexture(const TextureState *texref) {
  detail::Record *record = detail::recordOf("unbindTexture", texref, cudaErrorInvalidTexture);
  return record ? detail::detach("unbindTexture", *record) : cudaErrorInvalidTexture;
}
TEXMOD_API cudaError_t unbindTexture(const TextureState &texref) { return unbindTexture(&texref); }

/// The offset that the current bind to linear or pitched memory returned.
TEXMOD_API cudaError_t getTextureAlignmentOffset(size_t *offset, const TextureState *texref) {
  const char *const call = "getTextureAlignmentOffset";
  if (!offset)
    return detail::refuse(cudaErrorInvalidValue, call, "offset is null");
  detail::Record *record = detail::recordOf(call, texref, cudaErrorInvalidTexture);
  if (!record)
    return cudaErrorInvalidTexture;
  return detail::update(call, *record, [&](detail::Binding &binding) -> cudaError_t {
    if (!binding.isBound || detail::isArray(binding.resource))
      return detail::refuse(cudaErrorInvalidTextureBinding, call,
                            "the texture is not bound to linear or pitched memory");
    *offset = binding.offset;
    return cudaSuccess;
  });
}
TEXMOD_API cudaError_t getTextureAlignmentOffset(size_t *offset, const TextureState &texref) {
  return getTextureAlignmentOffset(offset, &texref);
}

TEXMOD_API cudaError_t getTextureReference(const TextureState **texref, const void *symbol) {
  return detail::lookUp("getTextureReference", texref, symbol, false);
}
TEXMOD_API cudaError_t getSurfaceReference(const SurfaceState **surfref, const void *symbol) {
  return detail::lookUp("getSurfaceReference", surfref, symbol, true);
}

/// cudaFreeArray, for an array that may still be bound when a sampler field is next written.
TEXMOD_API cudaError_t freeArray(cudaArray_t array) {
  detail::forgetArray(array);
  return ::cudaFreeArray(array);
}

/// The same for cudaFreeMipmappedArray.
TEXMOD_API cudaError_t freeMipmappedArray(cudaMipmappedArray_t mipmaps) {
  if (mipmaps) {
    detail::Quietly quietly; // Only a refusal tells how many levels there are.
    cudaArray_t array = nullptr;
    for (unsigned level = 0; cudaGetMipmappedArrayLevel(&array, mipmaps, level) == cudaSuccess; ++level)
      detail::forgetArray(array);
  }
  detail::forgetArray(mipmaps);
  return ::cudaFreeMipmappedArray(mipmaps);
}

// The old names, for calls that a macro pastes together (cuda##call): argument-dependent lookup finds them.
// The parameters are spelled out so that a literal 0 or NULL still converts to a pointer.
#define TEXMOD_OLD_NAME(name, parameters, call)                                                                        \
  TEXMOD_API cudaError_t name parameters { return call; }
// clang-format off
TEXMOD_OLD_NAME(cudaBindTexture, (size_t *o, const TextureState *t, const void *p, const cudaChannelFormatDesc *d, size_t s = UINT_MAX), bindTexture(o, t, p, d, s))
TEXMOD_OLD_NAME(cudaBindTexture, (size_t *o, const TextureState &t, const void *p, const cudaChannelFormatDesc &d, size_t s = UINT_MAX), bindTexture(o, t, p, d, s))
TEXMOD_OLD_NAME(cudaBindTexture, (size_t *o, const TextureState &t, const void *p, size_t s = UINT_MAX), bindTexture(o, t, p, s))
TEXMOD_OLD_NAME(cudaBindTexture2D, (size_t *o, const TextureState *t, const void *p, const cudaChannelFormatDesc *d, size_t w, size_t h, size_t s), bindTexture2D(o, t, p, d, w, h, s))
TEXMOD_OLD_NAME(cudaBindTexture2D, (size_t *o, const TextureState &t, const void *p, const cudaChannelFormatDesc &d, size_t w, size_t h, size_t s), bindTexture2D(o, t, p, d, w, h, s))
TEXMOD_OLD_NAME(cudaBindTexture2D, (size_t *o, const TextureState &t, const void *p, size_t w, size_t h, size_t s), bindTexture2D(o, t, p, w, h, s))
TEXMOD_OLD_NAME(cudaBindTextureToArray, (const TextureState *t, cudaArray_const_t a, const cudaChannelFormatDesc *d), bindTextureToArray(t, a, d))
TEXMOD_OLD_NAME(cudaBindTextureToArray, (const TextureState &t, cudaArray_const_t a, const cudaChannelFormatDesc &d), bindTextureToArray(t, a, d))
TEXMOD_OLD_NAME(cudaBindTextureToArray, (const TextureState &t, cudaArray_const_t a), bindTextureToArray(t, a))
TEXMOD_OLD_NAME(cudaBindTextureToMipmappedArray, (const TextureState *t, cudaMipmappedArray_const_t m, const cudaChannelFormatDesc *d), bindTextureToMipmappedArray(t, m, d))
TEXMOD_OLD_NAME(cudaBindTextureToMipmappedArray, (const TextureState &t, cudaMipmappedArray_const_t m, const cudaChannelFormatDesc &d), bindTextureToMipmappedArray(t, m, d))
TEXMOD_OLD_NAME(cudaBindTextureToMipmappedArray, (const TextureState &t, cudaMipmappedArray_const_t m), bindTextureToMipmappedArray(t, m))
TEXMOD_OLD_NAME(cudaBindSurfaceToArray, (const SurfaceState *s, cudaArray_const_t a, const cudaChannelFormatDesc *d), bindSurfaceToArray(s, a, d))
TEXMOD_OLD_NAME(cudaBindSurfaceToArray, (const SurfaceState &s, cudaArray_const_t a, const cudaChannelFormatDesc &d = cudaChannelFormatDesc()), bindSurfaceToArray(s, a, d))
TEXMOD_OLD_NAME(cudaUnbindTexture, (const TextureState *t), unbindTexture(t))
TEXMOD_OLD_NAME(cudaUnbindTexture, (const TextureState &t), unbindTexture(t))
TEXMOD_OLD_NAME(cudaGetTextureAlignmentOffset, (size_t *o, const TextureState *t), getTextureAlignmentOffset(o, t))
TEXMOD_OLD_NAME(cudaGetTextureAlignmentOffset, (size_t *o, const TextureState &t), getTextureAlignmentOffset(o, t))
TEXMOD_OLD_NAME(cudaGetTextureReference, (const TextureState **t, const void *s), getTextureReference(t, s))
TEXMOD_OLD_NAME(cudaGetSurfaceReference, (const SurfaceState **t, const void *s), getSurfaceReference(t, s))
// clang-format on
#undef TEXMOD_OLD_NAME

} // namespace texmod

#endif
