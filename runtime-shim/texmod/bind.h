// A twin for each removed function, with the same overloads and results: cudaBindTexture is bindTexture.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_BIND_H
#define TEXMOD_BIND_H

#include "texture.h"

#include <limits.h>

namespace texmod {

/// Which argument broke which rule in this thread's latest refused call; empty if there was none.
TEXMOD_API const char *lastErrorDetail();

// Argument-dependent lookup does not find these, so it cannot prefer one to a program's helper of the same name.
namespace calls {

/// Binds linear memory. A misaligned `devPtr` is rounded down, and `*offset` gets the difference in bytes.
TEXMOD_API cudaError_t bindTexture(size_t *offset, const TextureState *texref, const void *devPtr,
                                   const cudaChannelFormatDesc *desc, size_t size = UINT_MAX);
TEXMOD_INLINE cudaError_t bindTexture(size_t *offset, const TextureState &texref, const void *devPtr,
                                      const cudaChannelFormatDesc &desc, size_t size = UINT_MAX) {
  return bindTexture(offset, &texref, devPtr, &desc, size);
}
TEXMOD_INLINE cudaError_t bindTexture(size_t *offset, const TextureState &texref, const void *devPtr,
                                      size_t size = UINT_MAX) {
  return bindTexture(offset, &texref, devPtr, &texref.channelDesc, size);
}

/// Binds rows of `width` texels that are `pitch` bytes apart.
TEXMOD_API cudaError_t bindTexture2D(size_t *offset, const TextureState *texref, const void *devPtr,
                                     const cudaChannelFormatDesc *desc, size_t width, size_t height, size_t pitch);
TEXMOD_INLINE cudaError_t bindTexture2D(size_t *offset, const TextureState &texref, const void *devPtr,
                                        const cudaChannelFormatDesc &desc, size_t width, size_t height, size_t pitch) {
  return bindTexture2D(offset, &texref, devPtr, &desc, width, height, pitch);
}
TEXMOD_INLINE cudaError_t bindTexture2D(size_t *offset, const TextureState &texref, const void *devPtr, size_t width,
                                        size_t height, size_t pitch) {
  return bindTexture2D(offset, &texref, devPtr, &texref.channelDesc, width, height, pitch);
}

/// As bindTexture, but index 0 is `devPtr` whatever its alignment, and `*offset` gets 0. Misaligned memory is read
/// through a copy that object() and handle() refresh on the launch's stream.
TEXMOD_API cudaError_t bindTextureAligned(size_t *offset, const TextureState *texref, const void *devPtr,
                                          const cudaChannelFormatDesc *desc, size_t size = UINT_MAX);
TEXMOD_INLINE cudaError_t bindTextureAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                             const cudaChannelFormatDesc &desc, size_t size = UINT_MAX) {
  return bindTextureAligned(offset, &texref, devPtr, &desc, size);
}
TEXMOD_INLINE cudaError_t bindTextureAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                             size_t size = UINT_MAX) {
  return bindTextureAligned(offset, &texref, devPtr, &texref.channelDesc, size);
}

/// The same for bindTexture2D. It also takes any `pitch` that holds a row.
TEXMOD_API cudaError_t bindTexture2DAligned(size_t *offset, const TextureState *texref, const void *devPtr,
                                            const cudaChannelFormatDesc *desc, size_t width, size_t height,
                                            size_t pitch);
TEXMOD_INLINE cudaError_t bindTexture2DAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                               const cudaChannelFormatDesc &desc, size_t width, size_t height,
                                               size_t pitch) {
  return bindTexture2DAligned(offset, &texref, devPtr, &desc, width, height, pitch);
}
TEXMOD_INLINE cudaError_t bindTexture2DAligned(size_t *offset, const TextureState &texref, const void *devPtr,
                                               size_t width, size_t height, size_t pitch) {
  return bindTexture2DAligned(offset, &texref, devPtr, &texref.channelDesc, width, height, pitch);
}

TEXMOD_API cudaError_t bindTextureToArray(const TextureState *texref, cudaArray_const_t array,
                                          const cudaChannelFormatDesc *desc);
TEXMOD_INLINE cudaError_t bindTextureToArray(const TextureState &texref, cudaArray_const_t array,
                                             const cudaChannelFormatDesc &desc) {
  return bindTextureToArray(&texref, array, &desc);
}
TEXMOD_API cudaError_t bindTextureToArray(const TextureState &texref, cudaArray_const_t array);

TEXMOD_API cudaError_t bindTextureToMipmappedArray(const TextureState *texref, cudaMipmappedArray_const_t mipmaps,
                                                   const cudaChannelFormatDesc *desc);
TEXMOD_INLINE cudaError_t bindTextureToMipmappedArray(const TextureState &texref, cudaMipmappedArray_const_t mipmaps,
                                                      const cudaChannelFormatDesc &desc) {
  return bindTextureToMipmappedArray(&texref, mipmaps, &desc);
}
TEXMOD_API cudaError_t bindTextureToMipmappedArray(const TextureState &texref, cudaMipmappedArray_const_t mipmaps);

TEXMOD_API cudaError_t bindSurfaceToArray(const SurfaceState *surfref, cudaArray_const_t array,
                                          const cudaChannelFormatDesc *desc);
TEXMOD_INLINE cudaError_t bindSurfaceToArray(const SurfaceState &surfref, cudaArray_const_t array,
                                             const cudaChannelFormatDesc &desc = cudaChannelFormatDesc()) {
  return bindSurfaceToArray(&surfref, array, &desc);
}

/// Kernels that are already queued keep their binding; later ones read 0.
TEXMOD_API cudaError_t unbindTexture(const TextureState *texref);
TEXMOD_INLINE cudaError_t unbindTexture(const TextureState &texref) { return unbindTexture(&texref); }

/// The offset that the current bind to linear or pitched memory returned.
TEXMOD_API cudaError_t getTextureAlignmentOffset(size_t *offset, const TextureState *texref);
TEXMOD_INLINE cudaError_t getTextureAlignmentOffset(size_t *offset, const TextureState &texref) {
  return getTextureAlignmentOffset(offset, &texref);
}

TEXMOD_API cudaError_t getTextureReference(const TextureState **texref, const void *symbol);
TEXMOD_API cudaError_t getSurfaceReference(const SurfaceState **surfref, const void *symbol);

} // namespace calls
using namespace calls;

/// cudaFreeArray, for an array that may still be bound when a sampler field is next written.
TEXMOD_API cudaError_t freeArray(cudaArray_t array);

/// The same for cudaFreeMipmappedArray.
TEXMOD_API cudaError_t freeMipmappedArray(cudaMipmappedArray_t mipmaps);

// The old names, for calls that a macro pastes together (cuda##call): argument-dependent lookup finds them.
// The parameters are spelled out so that a literal 0 or NULL still converts to a pointer.
#define TEXMOD_OLD_NAME(name, parameters, call)                                                                        \
  TEXMOD_INLINE cudaError_t name parameters { return call; }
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
