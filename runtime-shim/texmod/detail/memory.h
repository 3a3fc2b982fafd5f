// Binding linear and pitched memory, with the checks of CUDA 11 in their order. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_MEMORY_H
#define TEXMOD_MEMORY_H

#include "format.h"
#include "references.h"

namespace texmod {
namespace detail {

/// A pointer as the texture unit takes it.
struct Start {
  char *aligned;
  size_t offset;    ///< From `aligned` to the pointer.
  size_t available; ///< From the pointer to the end of its allocation.
};

TEXMOD_API cudaError_t findStart(const char *call, bool mayCopy, const void *pointer, size_t *offset, Start &start) {
  ContextId id = 0;
  if (cudaError_t error = currentContextId(call, id))
    return error;
  if ((start.available = bytesAllocatedFrom(pointer)) == 0)
    return refuse(cudaErrorSymbolNotFound, call, "devPtr %p is not inside an allocation that the device knows",
                  pointer);
  const size_t alignment = limit(cudaDevAttrTextureAlignment);
  start.offset = reinterpret_cast<size_t>(pointer) % alignment;
  start.aligned = const_cast<char *>(static_cast<const char *>(pointer)) - start.offset;
  const size_t reported = mayCopy ? 0 : start.offset;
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

TEXMOD_API cudaError_t refuseSize(const char *call, size_t size, const cudaChannelFormatDesc &format) {
  return refuse(cudaErrorInvalidValue, call, "size is %zu texels, but linear memory can hold %zu",
                size / texelBytes(format), maxLinearTexels(format));
}

/// With a `copier` the bind is a corrected one.
TEXMOD_API cudaError_t bindLinear(Copier copier, size_t *offset, const TextureState *texture, const void *pointer,
                                  const cudaChannelFormatDesc *desc, size_t size) {
  const char *const call = copier ? "bindTextureAligned" : "bindTexture";
  Record *record = recordOf(call, texture);
  if (!record)
    return cudaErrorInvalidTexture;
  Start start = {};
  if (cudaError_t error = findStart(call, copier != nullptr, pointer, offset, start))
    return error;
  if (cudaError_t error = checkFormat(call, texture->channelDesc, desc))
    return error;
  // A reference ended with its allocation, so reads past that gave 0 and not the next buffer.
  size = size < start.available ? size : start.available;
  Target target;
  aim(target, cudaResourceTypeLinear);
  if (copier && start.offset) {
    if (record->slot)
      return refuseCopyForSlot(call, start, 0);
    if (size > maxLinearTexels(*desc) * texelBytes(*desc)) { // The runtime would not see it before the launch.
      (void)detach(call, *record);
      return refuseSize(call, size, *desc);
    }
    const size_t bytes = size < texelBytes(*desc) ? texelBytes(*desc) : size; // Texel 0 can always be read.
    target.source = Source{static_cast<const char *>(pointer), bytes, 1, bytes, bytes, copier};
  } else {
    target.offset = start.offset;
  }
  target.resource.res.linear.devPtr = start.aligned;
  target.resource.res.linear.desc = *desc;
  target.resource.res.linear.sizeInBytes = target.offset + size;
  cudaError_t error = attach(call, *record, target, texture->sampler(record->readMode, record->axes));
  return error == cudaErrorInvalidValue ? refuseSize(call, target.offset + size, *desc) : error;
}

/// The same for rows.
TEXMOD_API cudaError_t bindRows(Copier copier, size_t *offset, const TextureState *texture, const void *pointer,
                                const cudaChannelFormatDesc *desc, size_t width, size_t height, size_t pitch) {
  const char *const call = copier ? "bindTexture2DAligned" : "bindTexture2D";
  Record *record = recordOf(call, texture);
  if (!record)
    return cudaErrorInvalidTexture;
  if (width == 0 || height == 0)
    return refuse(cudaErrorInvalidValue, call, "width is %zu and height is %zu; neither may be 0", width, height);
  Start start = {};
  if (cudaError_t error = findStart(call, copier != nullptr, pointer, offset, start))
    return error;
  const size_t step = limit(cudaDevAttrTexturePitchAlignment);
  const bool isOddPitch = height > 1 && pitch % step != 0;
  if (isOddPitch && !copier)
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
  const bool copies = copier && (start.offset || isOddPitch || pitch > maxPitch);
  if (copies && record->slot)
    return refuseCopyForSlot(call, start, pitch);
  const size_t objectPitch =
      ((copies ? rowBytes : pitch) + step - 1) / step * step; // An object wants this of a single row too.
  if (width > maxWidth || height > maxHeight || objectPitch > maxPitch) {
    (void)detach(call, *record);
    return refuse(cudaErrorInvalidValue, call,
                  "width, height and pitch are %zu, %zu and %zu, but the limits are %zu, %zu and %zu", width, height,
                  pitch, maxWidth, maxHeight, maxPitch);
  }
  Target target;
  aim(target, cudaResourceTypePitch2D);
  if (copies)
    target.source = Source{static_cast<const char *>(pointer), rowBytes, height, pitch, objectPitch, copier};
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

} // namespace detail

TEXMOD_API cudaError_t calls::bindTexture(size_t *offset, const TextureState *texref, const void *devPtr,
                                          const cudaChannelFormatDesc *desc, size_t size) {
  return detail::bindLinear(nullptr, offset, texref, devPtr, desc, size);
}

TEXMOD_API cudaError_t calls::bindTexture2D(size_t *offset, const TextureState *texref, const void *devPtr,
                                            const cudaChannelFormatDesc *desc, size_t width, size_t height,
                                            size_t pitch) {
  return detail::bindRows(nullptr, offset, texref, devPtr, desc, width, height, pitch);
}

TEXMOD_API cudaError_t calls::getTextureAlignmentOffset(size_t *offset, const TextureState *texref) {
  const char *const call = "getTextureAlignmentOffset";
  if (!offset)
    return detail::refuse(cudaErrorInvalidValue, call, "offset is null");
  detail::Record *record = detail::recordOf(call, texref);
  detail::Binding *binding = nullptr;
  if (cudaError_t error = record ? detail::lockBinding(call, *record, binding) : cudaErrorInvalidTexture)
    return error;
  const bool hasOffset = binding->isBound && !binding->target.life;
  if (hasOffset)
    *offset = binding->target.offset;
  record->guard.unlock();
  return hasOffset ? cudaSuccess
                   : detail::refuse(cudaErrorInvalidTextureBinding, call,
                                    "the texture is not bound to linear or pitched memory");
}

} // namespace texmod

#endif
