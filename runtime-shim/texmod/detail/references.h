// Making, finding and reading references. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_REFERENCES_H
#define TEXMOD_REFERENCES_H

#include "../bind.h"
#include "binding.h"

namespace texmod {
namespace detail {

TEXMOD_API Record *Identity::establish(const void *reference, bool isSurface) {
  owner = reference;
  record = static_cast<Record *>(registry1().references[isSurface].find(owner, sizeof(Record)));
  if (!record)
    return nullptr;
  record->guard.lock();
  for (Binding *binding = record->bindings; binding; binding = binding->next)
    unbind(*binding); // An earlier reference had this address.
  record->isSurface = isSurface;
  record->slot = nullptr;
  record->guard.unlock();
  return record;
}

TEXMOD_API void Identity::dissolve() {
  if (!record)
    return;
  while (Binding *binding = record->bindings) {
    record->bindings = binding->next;
    for (CachedObject &entry : binding->cache)
      evict(*record, *binding, entry);
    for (Copy &copy : binding->copies)
      evict(*binding, copy);
    free(binding);
  }
  if (!record->isListed)
    registry1().references[record->isSurface].erase(record);
  record = nullptr;
}

/// The record of `texture`, or null after a refusal.
TEXMOD_API Record *recordOf(const char *call, const TextureState *texture) {
  Record *record = texture ? texture->identity.of(texture) : nullptr;
  if (!record)
    refuse(cudaErrorInvalidTexture, call,
           texture ? "the reference is a copy, or past the end of a TextureArray" : "the reference is null");
  return record;
}

/// Unlike the other calls, a failed look-up left no last error.
template <class State>
TEXMOD_API cudaError_t lookUp(const char *call, const State **found, const void *symbol, bool isSurface) {
  if (!found)
    return refuse(cudaErrorInvalidValue, call, "the result pointer is null");
  if (!registry1().references[isSurface].find(symbol))
    return explain(isSurface ? cudaErrorInvalidSurface : cudaErrorInvalidTexture, call,
                   "symbol %p is not the address of a %s", symbol, isSurface ? "surface" : "texture");
  *found = static_cast<const State *>(symbol);
  return cudaSuccess;
}

} // namespace detail

TEXMOD_API TextureState::TextureState(int shape, cudaTextureReadMode readMode, int norm, cudaTextureFilterMode filter,
                                      cudaTextureAddressMode address, const cudaChannelFormatDesc &desc)
    : channelDesc(desc) {
  normalized.value = norm;
  filterMode.value = filter;
  addressMode[0].value = addressMode[1].value = addressMode[2].value = address;
  if (detail::Record *record = identity.establish(this, false)) {
    record->readMode = readMode;
    record->axes = shape % 4 ? shape % 4 : 3; // The low bits of a shape count its axes; a cubemap has none there.
  }
}

TEXMOD_API cudaTextureDesc TextureState::sampler(cudaTextureReadMode readMode, int axes) const {
  cudaTextureDesc desc;
  memset(&desc, 0, sizeof desc);
  // CUDA 11 left the other axes at zero, which is wrap. A border there would darken a filtered 1D texture.
  for (int axis = 0; axis < axes; ++axis)
    desc.addressMode[axis] = addressMode[axis].value;
  desc.filterMode = filterMode.value;
  desc.readMode = readMode;
  desc.sRGB = sRGB.value;
  desc.normalizedCoords = normalized.value != 0;
  desc.maxAnisotropy = maxAnisotropy.value;
  desc.mipmapFilterMode = mipmapFilterMode.value;
  desc.mipmapLevelBias = mipmapLevelBias.value;
  desc.minMipmapLevelClamp = minMipmapLevelClamp.value;
  desc.maxMipmapLevelClamp = maxMipmapLevelClamp.value;
  desc.disableTrilinearOptimization = disableTrilinearOptimization.value;
  return desc;
}

TEXMOD_API cudaTextureObject_t TextureState::object(cudaStream_t stream) const {
  detail::Record *record = identity.of(this);
  return record ? detail::launchObject(*record, sampler(record->readMode, record->axes), stream) : 0;
}

TEXMOD_API cudaSurfaceObject_t SurfaceState::object() const {
  detail::Record *record = identity.of(this);
  static const cudaTextureDesc none = {};
  return record ? detail::launchObject(*record, none, nullptr) : 0;
}

TEXMOD_API cudaError_t calls::unbindTexture(const TextureState *texref) {
  detail::Record *record = detail::recordOf("unbindTexture", texref);
  return record ? detail::detach("unbindTexture", *record) : cudaErrorInvalidTexture;
}

TEXMOD_API cudaError_t calls::getTextureReference(const TextureState **texref, const void *symbol) {
  return detail::lookUp("getTextureReference", texref, symbol, false);
}

TEXMOD_API cudaError_t calls::getSurfaceReference(const SurfaceState **surfref, const void *symbol) {
  return detail::lookUp("getSurfaceReference", surfref, symbol, true);
}

} // namespace texmod

#endif
