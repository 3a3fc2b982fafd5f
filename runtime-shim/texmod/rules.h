// What CUDA 11 checked, in its order, before it bound memory. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_RULES_H
#define TEXMOD_RULES_H

#include "format.h"
#include "texture.h"

namespace texmod {
namespace detail {

/// The record of `reference`, or null after a refusal.
template <class State> TEXMOD_API Record *recordOf(const char *call, const State *reference, cudaError_t code) {
  Record *record = reference ? reference->identity.of(reference) : nullptr;
  if (!record)
    (void)refuse(code, call,
                 reference ? "the reference is a copy, or past the end of a TextureArray" : "the reference is null");
  return record;
}

/// What a bind does with memory that is not aligned.
enum class Misaligned { RoundDown, Copy };

/// A pointer as the texture unit takes it.
struct Start {
  char *aligned;
  size_t offset;    ///< From `aligned` to the pointer.
  size_t available; ///< From the pointer to the end of its allocation.
};

TEXMOD_API cudaError_t findStart(const char *call, Misaligned misaligned, const void *pointer, size_t *offset,
                                 Start &start) {
  ContextId id = 0;
  if (cudaError_t error = currentContextId(call, id))
    return error;
  if ((start.available = bytesAllocatedFrom(pointer)) == 0)
    return refuse(cudaErrorSymbolNotFound, call, "devPtr %p is not inside an allocation that the device knows",
                  pointer);
  const size_t alignment = limit(cudaDevAttrTextureAlignment);
  start.offset = reinterpret_cast<size_t>(pointer) % alignment;
  start.aligned = const_cast<char *>(static_cast<const char *>(pointer)) - start.offset;
  const size_t reported = misaligned == Misaligned::RoundDown ? start.offset : 0;
  if (offset)
    *offset = reported;
  else if (reported)
    return refuse(cudaErrorInvalidValue, call,
                  "devPtr %p is %zu bytes past a multiple of textureAlignment (%zu), so offset must not be null",
                  pointer, start.offset, alignment);
  return cudaSuccess;
}

TEXMOD_API cudaError_t refuseCopyForSlot(const char *call, const Start &start, size_t pitch) {
  return refuse(cudaErrorInvalidValue, call,
                "%s is %zu bytes%s, which takes an aligned copy at each launch, and a texture with a slot sees no "
                "launch; align the memory, or pass handle() to the kernel",
                start.offset ? "devPtr" : "pitch", start.offset ? start.offset : pitch,
                start.offset ? " past a multiple of textureAlignment" : "");
}

TEXMOD_API size_t lesser(size_t a, size_t b) { return a < b ? a : b; }
TEXMOD_API size_t roundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

TEXMOD_API cudaError_t refuseSize(const char *call, size_t size, const cudaChannelFormatDesc &format) {
  return refuse(cudaErrorInvalidValue, call, "size is %zu texels, but linear memory can hold %zu",
                size / texelBytes(format), maxLinearTexels(format));
}

TEXMOD_API cudaError_t bindLinear(Misaligned misaligned, size_t *offset, const TextureState *texture,
                                  const void *pointer, const cudaChannelFormatDesc *desc, size_t size) {
  const char *const call = misaligned == Misaligned::Copy ? "bindTextureAligned" : "bindTexture";
  Record *record = recordOf(call, texture, cudaErrorInvalidTexture);
  if (!record)
    return cudaErrorInvalidTexture;
  Start start = {};
  if (cudaError_t error = findStart(call, misaligned, pointer, offset, start))
    return error;
  if (cudaError_t error = checkFormat(call, texture->channelDesc, desc))
    return error;
  // A reference ended with its allocation, so reads past that gave 0 and not the next buffer.
  size = lesser(size, start.available);
  Target target(cudaResourceTypeLinear);
  if (misaligned == Misaligned::Copy && start.offset) {
    if (record->slot)
      return refuseCopyForSlot(call, start, 0);
    if (size > maxLinearTexels(*desc) * texelBytes(*desc)) { // The runtime would not see it before the launch.
      (void)detach(call, *record);
      return refuseSize(call, size, *desc);
    }
    const size_t bytes = size < texelBytes(*desc) ? texelBytes(*desc) : size; // Texel 0 can always be read.
    target.source = Source{static_cast<const char *>(pointer), bytes, 1, bytes, bytes};
  } else {
    target.offset = start.offset;
  }
  target.resource.res.linear.devPtr = start.aligned;
  target.resource.res.linear.desc = *desc;
  target.resource.res.linear.sizeInBytes = target.offset + size;
  cudaError_t error = attach(call, *record, target, texture->sampler(record->readMode, record->axes));
  return error == cudaErrorInvalidValue ? refuseSize(call, target.offset + size, *desc) : error;
}

TEXMOD_API cudaError_t bindRows(Misaligned misaligned, size_t *offset, const TextureState *texture, const void *pointer,
                                const cudaChannelFormatDesc *desc, size_t width, size_t height, size_t pitch) {
  const bool mayCopy = misaligned == Misaligned::Copy;
  const char *const call = mayCopy ? "bindTexture2DAligned" : "bindTexture2D";
  Record *record = recordOf(call, texture, cudaErrorInvalidTexture);
  if (!record)
    return cudaErrorInvalidTexture;
  if (width == 0 || height == 0)
    return refuse(cudaErrorInvalidValue, call, "width is %zu and height is %zu; neither may be 0", width, height);
  Start start = {};
  if (cudaError_t error = findStart(call, misaligned, pointer, offset, start))
    return error;
  const size_t step = limit(cudaDevAttrTexturePitchAlignment);
  const bool isOddPitch = height > 1 && pitch % step != 0;
  if (isOddPitch && !mayCopy)
    return refuse(cudaErrorInvalidValue, call,
                  "pitch is %zu bytes, not a multiple of texturePitchAlignment (%zu); allocate with cudaMallocPitch",
                  pitch, step);
  if (cudaError_t error = checkFormat(call, texture->channelDesc, desc))
    return error;
  const size_t rowBytes = width * texelBytes(*desc);
  if (pitch < rowBytes) {
    (void)detach(call, *record);
    return refuse(cudaErrorInvalidValue, call, "pitch is %zu bytes, but a row of width %zu takes %zu", pitch, width,
                  rowBytes);
  }
  const size_t maxWidth = limit(cudaDevAttrMaxTexture2DLinearWidth),
               maxHeight = limit(cudaDevAttrMaxTexture2DLinearHeight),
               maxPitch = limit(cudaDevAttrMaxTexture2DLinearPitch);
  const bool copies = mayCopy && (start.offset || isOddPitch || pitch > maxPitch);
  if (copies && record->slot)
    return refuseCopyForSlot(call, start, pitch);
  const size_t objectPitch = roundUp(copies ? rowBytes : pitch, step); // An object wants this of a single row too.
  if (width > maxWidth || height > maxHeight || objectPitch > maxPitch) {
    (void)detach(call, *record);
    return refuse(cudaErrorInvalidValue, call,
                  "width, height and pitch are %zu, %zu and %zu, but the limits are %zu, %zu and %zu", width, height,
                  pitch, maxWidth, maxHeight, maxPitch);
  }
  Target target(cudaResourceTypePitch2D);
  if (copies)
    target.source = Source{static_cast<const char *>(pointer), rowBytes, height, pitch, objectPitch};
  else
    target.offset = start.offset;
  target.resource.res.pitch2D.devPtr = start.aligned;
  target.resource.res.pitch2D.desc = *desc;
  target.resource.res.pitch2D.width = width; // Unlike the size in 1D, it did not grow by the offset.
  target.resource.res.pitch2D.height = height;
  target.resource.res.pitch2D.pitchInBytes = objectPitch;
  cudaError_t error = attach(call, *record, target, texture->sampler(record->readMode, record->axes));
  return error ? explain(error, call, "the runtime refused a texture object over the rows") : error;
}

/// Binds `array`, or `mipmaps` if that is given, whose first level `array` then is.
/// Without `hasDesc`, the array's own format is used.
TEXMOD_API cudaError_t bindArray(const char *call, const TextureState *texture, cudaArray_const_t array,
                                 cudaMipmappedArray_const_t mipmaps, bool hasDesc, const cudaChannelFormatDesc *desc) {
  Record *record = recordOf(call, texture, cudaErrorInvalidTexture);
  if (!record)
    return cudaErrorInvalidTexture;
  cudaChannelFormatDesc held = {};
  if (cudaError_t error = cudaGetChannelDesc(&held, array))
    return explain(error, call, "array %p is not a CUDA array", static_cast<const void *>(array));
  if (cudaError_t error = checkFormat(call, texture->channelDesc, hasDesc ? desc : &held))
    return error;
  if (hasDesc && !sameFormat(*desc, held))
    return refuse(cudaErrorInvalidValue, call, "desc is %s, but the array holds %s", FormatName(*desc).text,
                  FormatName(held).text);
  Target target(mipmaps ? cudaResourceTypeMipmappedArray : cudaResourceTypeArray);
  if (mipmaps)
    target.resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(mipmaps);
  else
    target.resource.res.array.array = const_cast<cudaArray_t>(array);
  cudaError_t error = attach(call, *record, target, texture->sampler(record->readMode, record->axes));
  return error ? explain(error, call, "the runtime refused a texture object over the array") : error;
}

TEXMOD_API cudaError_t bindMipmaps(const TextureState *texture, cudaMipmappedArray_const_t mipmaps, bool hasDesc,
                                   const cudaChannelFormatDesc *desc) {
  const char *const call = "bindTextureToMipmappedArray";
  cudaArray_t first = nullptr;
  if (!mipmaps)
    return refuse(cudaErrorInvalidResourceHandle, call, "mipmappedArray is null");
  if (cudaError_t error = cudaGetMipmappedArrayLevel(&first, mipmaps, 0))
    return explain(error, call, "mipmappedArray %p has no level 0", static_cast<const void *>(mipmaps));
  return bindArray(call, texture, first, mipmaps, hasDesc, desc);
}

/// CUDA 11 did not look at a surface's descriptor.
TEXMOD_API cudaError_t bindSurface(const SurfaceState *surface, cudaArray_const_t array) {
  const char *const call = "bindSurfaceToArray";
  Record *record = recordOf(call, surface, cudaErrorInvalidSurface);
  if (!record)
    return cudaErrorInvalidSurface;
  if (!array)
    return refuse(cudaErrorInvalidResourceHandle, call, "array is null");
  Target target(cudaResourceTypeArray);
  target.resource.res.array.array = const_cast<cudaArray_t>(array);
  unsigned flags = 0;
  if (cudaError_t error = cudaArrayGetInfo(nullptr, nullptr, &flags, target.resource.res.array.array))
    return explain(error, call, "array %p is not a CUDA array", static_cast<const void *>(array));
  if (!(flags & cudaArraySurfaceLoadStore))
    return refuse(cudaErrorInvalidValue, call, "the array's flags are %#x, without cudaArraySurfaceLoadStore", flags);
  cudaTextureDesc none;
  zero(none);
  cudaError_t error = attach(call, *record, target, none);
  return error ? explain(error, call, "the runtime refused a surface object over the array") : error;
}

/// Unlike the other calls, a failed look-up left no last error.
template <class State>
TEXMOD_API cudaError_t lookUp(const char *call, const State **found, const void *symbol, bool isSurface) {
  if (!found)
    return refuse(cudaErrorInvalidValue, call, "the result pointer is null");
  if (!records(isSurface).find(symbol))
    return explain(isSurface ? cudaErrorInvalidSurface : cudaErrorInvalidTexture, call,
                   "symbol %p is not the address of a %s", symbol, isSurface ? "surface" : "texture");
  *found = static_cast<const State *>(symbol);
  return cudaSuccess;
}

} // namespace detail
} // namespace texmod

#endif
