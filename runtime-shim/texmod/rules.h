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
                 reference ? "the reference is a copy; pass the declared one itself" : "the reference is null");
  return record;
}

/// An attribute of the current device.
TEXMOD_API size_t limit(cudaDeviceAttr attribute) {
  int device = 0, value = 1;
  if (cudaGetDevice(&device) == cudaSuccess)
    (void)cudaDeviceGetAttribute(&value, attribute, device);
  return static_cast<size_t>(value);
}

/// A pointer as the texture unit takes it.
struct Start {
  char *aligned;
  size_t offset;    ///< From `aligned` to the pointer.
  size_t available; ///< From the pointer to the end of its allocation.
};

TEXMOD_API cudaError_t findStart(const char *call, const void *pointer, size_t *offset, Start &start) {
  unsigned long long id = 0, base = 0;
  if (cudaError_t error = currentContextId(call, id))
    return error;
  const size_t address = reinterpret_cast<size_t>(pointer);
  size_t size = 0;
  if (driver()->allocation(&base, &size, address) != 0)
    return refuse(cudaErrorSymbolNotFound, call, "devPtr %p is not inside an allocation that the device knows",
                  pointer);
  const size_t alignment = limit(cudaDevAttrTextureAlignment);
  start.offset = address % alignment;
  start.aligned = const_cast<char *>(static_cast<const char *>(pointer)) - start.offset;
  start.available = static_cast<size_t>(base + size - address);
  if (offset)
    *offset = start.offset;
  else if (start.offset)
    return refuse(cudaErrorInvalidValue, call,
                  "devPtr %p is %zu bytes past a multiple of textureAlignment (%zu), so offset must not be null",
                  pointer, start.offset, alignment);
  return cudaSuccess;
}

TEXMOD_API cudaError_t bindLinear(size_t *offset, const TextureState *texture, const void *pointer,
                                  const cudaChannelFormatDesc *desc, size_t size) {
  const char *const call = "bindTexture";
  Record *record = recordOf(call, texture, cudaErrorInvalidTexture);
  if (!record)
    return cudaErrorInvalidTexture;
  Start start = {};
  if (cudaError_t error = findStart(call, pointer, offset, start))
    return error;
  if (cudaError_t error = checkFormat(call, texture->channelDesc, desc))
    return error;
  cudaResourceDesc resource;
  zero(resource);
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = start.aligned;
  resource.res.linear.desc = *desc;
  // A reference ended with its allocation, so reads past that gave 0 and not the next buffer.
  const size_t bytes = start.offset + (size < start.available ? size : start.available);
  resource.res.linear.sizeInBytes = bytes;
  cudaError_t error = attach(call, *record, resource, start.offset, texture->sampler(record->readMode));
  return error != cudaErrorInvalidValue ? error
                                        : explain(error, call, "size is %zu texels, but linear memory can hold %zu",
                                                  bytes / texelBytes(*desc), limit(cudaDevAttrMaxTexture1DLinearWidth));
}

TEXMOD_API cudaError_t bindRows(size_t *offset, const TextureState *texture, const void *pointer,
                                const cudaChannelFormatDesc *desc, size_t width, size_t height, size_t pitch) {
  const char *const call = "bindTexture2D";
  Record *record = recordOf(call, texture, cudaErrorInvalidTexture);
  if (!record)
    return cudaErrorInvalidTexture;
  if (width == 0 || height == 0)
    return refuse(cudaErrorInvalidValue, call, "width is %zu and height is %zu; neither may be 0", width, height);
  Start start = {};
  if (cudaError_t error = findStart(call, pointer, offset, start))
    return error;
  const size_t step = limit(cudaDevAttrTexturePitchAlignment);
  if (height > 1 && pitch % step != 0)
    return refuse(cudaErrorInvalidValue, call,
                  "pitch is %zu bytes, not a multiple of texturePitchAlignment (%zu); allocate with cudaMallocPitch",
                  pitch, step);
  if (cudaError_t error = checkFormat(call, texture->channelDesc, desc))
    return error;
  if (pitch < width * texelBytes(*desc)) {
    (void)detach(call, *record);
    return refuse(cudaErrorInvalidValue, call, "pitch is %zu bytes, but a row of width %zu takes %zu", pitch, width,
                  width * texelBytes(*desc));
  }
  cudaResourceDesc resource;
  zero(resource);
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = start.aligned;
  resource.res.pitch2D.desc = *desc;
  resource.res.pitch2D.width = width; // Unlike the size in 1D, it did not grow by the offset.
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = (pitch + step - 1) / step * step; // An object wants this of a single row too.
  cudaError_t error = attach(call, *record, resource, start.offset, texture->sampler(record->readMode));
  return error != cudaErrorInvalidValue
             ? error
             : explain(error, call, "width, height and pitch are %zu, %zu and %zu, but the limits are %zu, %zu and %zu",
                       width, height, pitch, limit(cudaDevAttrMaxTexture2DLinearWidth),
                       limit(cudaDevAttrMaxTexture2DLinearHeight), limit(cudaDevAttrMaxTexture2DLinearPitch));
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
  cudaResourceDesc resource;
  zero(resource);
  if (mipmaps) {
    resource.resType = cudaResourceTypeMipmappedArray;
    resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(mipmaps);
  } else {
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = const_cast<cudaArray_t>(array);
  }
  cudaError_t error = attach(call, *record, resource, 0, texture->sampler(record->readMode));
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
  cudaResourceDesc resource;
  zero(resource);
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = const_cast<cudaArray_t>(array);
  unsigned flags = 0;
  if (cudaError_t error = cudaArrayGetInfo(nullptr, nullptr, &flags, resource.res.array.array))
    return explain(error, call, "array %p is not a CUDA array", static_cast<const void *>(array));
  if (!(flags & cudaArraySurfaceLoadStore))
    return refuse(cudaErrorInvalidValue, call, "the array's flags are %#x, without cudaArraySurfaceLoadStore", flags);
  cudaTextureDesc none;
  zero(none);
  cudaError_t error = attach(call, *record, resource, 0, none);
  return error ? explain(error, call, "the runtime refused a surface object over the array") : error;
}

/// Unlike the other calls, a failed look-up left no last error.
template <class State>
TEXMOD_API cudaError_t lookUp(const char *call, const State **found, const void *symbol, bool isSurface) {
  if (!found)
    return refuse(cudaErrorInvalidValue, call, "the result pointer is null");
  if (!findRecord(symbol, isSurface))
    return explain(isSurface ? cudaErrorInvalidSurface : cudaErrorInvalidTexture, call,
                   "symbol %p is not the address of a %s", symbol, isSurface ? "surface" : "texture");
  *found = static_cast<const State *>(symbol);
  return cudaSuccess;
}

} // namespace detail
} // namespace texmod

#endif
