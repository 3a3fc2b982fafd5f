// Binding linear and pitched memory, with the checks of CUDA 11 in their order. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_MEMORY_H
#define TEXMOD_MEMORY_H

#include "format.h"
#include "references.h"

namespace texmod {
namespace detail {

/// Turns `target` into a bind that reads an aligned copy of its memory. A plain bind has none.
using Corrector = cudaError_t (*)(const char *call, Record &record, Target &target);

/// Sets `target.offset`, from the aligned address below `pointer`, and `available`, to the end of its allocation.
/// With a `corrector` the caller's offset is 0.
TEXMOD_API cudaError_t locatePointer(const char *call, Corrector corrector, const void *pointer, size_t *offset,
                                     Target &target, size_t &available) {
  ContextId id;
  if (cudaError_t error = currentContextId(call, id))
    return error;
  if ((available = bytesAllocatedFrom(pointer)) == 0)
    return refuse(cudaErrorSymbolNotFound, call, "devPtr %p is not inside an allocation that the device knows",
                  pointer);
  const size_t alignment = limit(cudaDevAttrTextureAlignment),
               bytesPast = reinterpret_cast<size_t>(pointer) % alignment;
  target.offset = bytesPast;
  if (offset)
    *offset = corrector ? 0 : bytesPast;
  else if (bytesPast && !corrector)
    return refuse(cudaErrorInvalidValue, call,
                  "devPtr %p is %zu bytes past a multiple of textureAlignment (%zu), so offset must not be null",
                  pointer, bytesPast, alignment);
  return cudaSuccess;
}

TEXMOD_API cudaError_t refuseSize(const char *call, size_t size, const cudaChannelFormatDesc &format) {
  return refuse(cudaErrorInvalidValue, call, "size is %zu texels, but linear memory can hold %zu",
                size / texelBytes(format), maxLinearTexels(format));
}

TEXMOD_API cudaError_t bindLinear(Corrector corrector, const char *call, size_t *offset, const TextureState *texture,
                                  const void *pointer, const cudaChannelFormatDesc *desc, size_t size) {
  Record *record = recordOf(call, texture);
  if (!record)
    return cudaErrorInvalidTexture;
  Target target;
  memset(&target, 0, sizeof target);
  size_t available;
  cudaError_t error = locatePointer(call, corrector, pointer, offset, target, available);
  if (error || (error = checkFormat(call, texture->channelDesc, desc)) != cudaSuccess)
    return error;
  target.resource.resType = cudaResourceTypeLinear;
  target.resource.res.linear.devPtr = const_cast<char *>(static_cast<const char *>(pointer)) - target.offset;
  target.resource.res.linear.desc = *desc;
  // A reference ended with its allocation, so reads past that gave 0 and not the next buffer.
  target.resource.res.linear.sizeInBytes = target.offset + (size < available ? size : available);
  if (corrector && target.offset && (error = corrector(call, *record, target)) != cudaSuccess)
    return error;
  error = attach(call, *record, target, texture->sampler(record->readMode, record->axes));
  return error == cudaErrorInvalidValue ? refuseSize(call, target.resource.res.linear.sizeInBytes, *desc) : error;
}

TEXMOD_API cudaError_t bindRows(Corrector corrector, const char *call, size_t *offset, const TextureState *texture,
                                const void *pointer, const cudaChannelFormatDesc *desc, size_t width, size_t height,
                                size_t pitch) {
  Record *record = recordOf(call, texture);
  if (!record)
    return cudaErrorInvalidTexture;
  if (width == 0 || height == 0)
    return refuse(cudaErrorInvalidValue, call, "width is %zu and height is %zu; neither may be 0", width, height);
  Target target;
  memset(&target, 0, sizeof target);
  size_t available;
  cudaError_t error = locatePointer(call, corrector, pointer, offset, target, available);
  if (error)
    return error;
  const size_t step = limit(cudaDevAttrTexturePitchAlignment);
  const bool isOddPitch = height > 1 && pitch % step != 0;
  if (isOddPitch && !corrector)
    return refuse(cudaErrorInvalidValue, call,
                  "pitch is %zu bytes, not a multiple of texturePitchAlignment (%zu); allocate with cudaMallocPitch",
                  pitch, step);
  if ((error = checkFormat(call, texture->channelDesc, desc)) != cudaSuccess)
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
  target.resource.resType = cudaResourceTypePitch2D;
  auto &rows = target.resource.res.pitch2D;
  rows.devPtr = const_cast<char *>(static_cast<const char *>(pointer)) - target.offset;
  rows.desc = *desc;
  rows.width = width; // Unlike the size in 1D, it did not grow by the offset.
  rows.height = height;
  rows.pitchInBytes = pitch;
  if (corrector && (target.offset || isOddPitch || pitch > maxPitch) &&
      (error = corrector(call, *record, target)) != cudaSuccess)
    return error;
  // An object wants this of a single row too.
  target.source.copyPitch = rows.pitchInBytes = (rows.pitchInBytes + step - 1) / step * step;
  if (width > maxWidth || height > maxHeight || rows.pitchInBytes > maxPitch) {
    (void)detach(call, *record);
    return refuse(cudaErrorInvalidValue, call,
                  "width, height and pitch are %zu, %zu and %zu, but the limits are %zu, %zu and %zu", width, height,
                  pitch, maxWidth, maxHeight, maxPitch);
  }
  error = attach(call, *record, target, texture->sampler(record->readMode, record->axes));
  return error ? explain(error, call, "the runtime refused a texture object over the rows") : error;
}

} // namespace detail

TEXMOD_API cudaError_t calls::bindTexture(size_t *offset, const TextureState *texref, const void *devPtr,
                                          const cudaChannelFormatDesc *desc, size_t size) {
  return detail::bindLinear(nullptr, "bindTexture", offset, texref, devPtr, desc, size);
}

TEXMOD_API cudaError_t calls::bindTexture2D(size_t *offset, const TextureState *texref, const void *devPtr,
                                            const cudaChannelFormatDesc *desc, size_t width, size_t height,
                                            size_t pitch) {
  return detail::bindRows(nullptr, "bindTexture2D", offset, texref, devPtr, desc, width, height, pitch);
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
