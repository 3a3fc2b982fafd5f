// Binding and freeing CUDA arrays, with the checks of CUDA 11 in their order. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_ARRAYS_H
#define TEXMOD_ARRAYS_H

#include "format.h"
#include "references.h"

namespace texmod {
namespace detail {

/// Binds `mipmaps` if that is given, or else `array`.
TEXMOD_API cudaError_t attachArray(const char *call, Record &record, cudaArray_const_t array,
                                   cudaMipmappedArray_const_t mipmaps, const cudaTextureDesc &sampler) {
  Target target;
  memset(&target, 0, sizeof target);
  target.resource.resType = mipmaps ? cudaResourceTypeMipmappedArray : cudaResourceTypeArray;
  if (mipmaps)
    target.resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(mipmaps);
  else
    target.resource.res.array.array = const_cast<cudaArray_t>(array);
  const void *const handle = mipmaps ? static_cast<const void *>(mipmaps) : array;
  if ((target.life = static_cast<ArrayLife *>(registry1().arrays.find(handle, sizeof(ArrayLife)))) == nullptr)
    return outOfMemory(call);
  target.life->guard.lock();
  target.freesAtBind = target.life->frees;
  target.life->guard.unlock();
  const cudaError_t error = attach(call, record, target, sampler);
  return error ? explain(error, call, "the runtime refused an object over the array") : error;
}

/// Stops new objects being made over `array`, which is about to be freed.
TEXMOD_API void forgetArray(const void *array) {
  if (auto *life = static_cast<ArrayLife *>(registry1().arrays.find(array))) {
    life->guard.lock();
    ++life->frees;
    life->guard.unlock();
  }
}

/// Binds `array`, or `mipmaps` if that is given, whose first level `array` then is.
/// Without `hasDesc`, the array's own format is used.
TEXMOD_API cudaError_t bindArray(const char *call, const TextureState *texture, cudaArray_const_t array,
                                 cudaMipmappedArray_const_t mipmaps, bool hasDesc, const cudaChannelFormatDesc *desc) {
  Record *record = recordOf(call, texture);
  if (!record)
    return cudaErrorInvalidTexture;
  cudaChannelFormatDesc held = {};
  if (cudaError_t error = cudaGetChannelDesc(&held, array))
    return explain(error, call, "array %p is not a CUDA array", static_cast<const void *>(array));
  if (cudaError_t error = checkFormat(call, texture->channelDesc, hasDesc ? desc : &held))
    return error;
  if (hasDesc && memcmp(desc, &held, sizeof held) != 0)
    return refuse(cudaErrorInvalidValue, call, "desc is %s, but the array holds %s", nameOfFormat(*desc).text,
                  nameOfFormat(held).text);
  return attachArray(call, *record, array, mipmaps, texture->sampler(record->readMode, record->axes));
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

} // namespace detail

TEXMOD_API cudaError_t calls::bindTextureToArray(const TextureState *texref, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc *desc) {
  return detail::bindArray("bindTextureToArray", texref, array, nullptr, true, desc);
}
TEXMOD_API cudaError_t calls::bindTextureToArray(const TextureState &texref, cudaArray_const_t array) {
  return detail::bindArray("bindTextureToArray", &texref, array, nullptr, false, nullptr);
}

TEXMOD_API cudaError_t calls::bindTextureToMipmappedArray(const TextureState *texref,
                                                          cudaMipmappedArray_const_t mipmaps,
                                                          const cudaChannelFormatDesc *desc) {
  return detail::bindMipmaps(texref, mipmaps, true, desc);
}
TEXMOD_API cudaError_t calls::bindTextureToMipmappedArray(const TextureState &texref,
                                                          cudaMipmappedArray_const_t mipmaps) {
  return detail::bindMipmaps(&texref, mipmaps, false, nullptr);
}

// CUDA 11 did not look at a surface's descriptor.
TEXMOD_API cudaError_t calls::bindSurfaceToArray(const SurfaceState *surfref, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc *) {
  const char *const call = "bindSurfaceToArray";
  detail::Record *record = surfref ? surfref->identity.of(surfref) : nullptr;
  if (!record)
    return detail::refuse(cudaErrorInvalidSurface, call, "the reference is %s", surfref ? "a copy" : "null");
  if (!array)
    return detail::refuse(cudaErrorInvalidResourceHandle, call, "array is null");
  unsigned flags = 0;
  if (cudaError_t error = cudaArrayGetInfo(nullptr, nullptr, &flags, const_cast<cudaArray_t>(array)))
    return detail::explain(error, call, "array %p is not a CUDA array", static_cast<const void *>(array));
  if (!(flags & cudaArraySurfaceLoadStore))
    return detail::refuse(cudaErrorInvalidValue, call, "the array's flags are %#x, without cudaArraySurfaceLoadStore",
                          flags);
  static const cudaTextureDesc none = {};
  return detail::attachArray(call, *record, array, nullptr, none);
}

TEXMOD_API cudaError_t freeArray(cudaArray_t array) {
  detail::forgetArray(array);
  return ::cudaFreeArray(array);
}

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

} // namespace texmod

#endif
