// Changing a binding, and making the object that a launch reads. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_BINDING_H
#define TEXMOD_BINDING_H

#include "record.h"

namespace texmod {
namespace detail {

TEXMOD_API bool sameBytes(const void *a, const void *b, size_t bytes) { return memcmp(a, b, bytes) == 0; }

/// Takes the record's lock and finds the current context's binding. After an error the lock is free.
TEXMOD_API cudaError_t lockBinding(const char *call, Record &record, Binding *&binding) {
  ContextId id = 0;
  if (cudaError_t error = currentContextId(call, id))
    return error;
  record.guard.lock();
  for (binding = record.bindings; binding; binding = binding->next)
    if (binding->origin.id == id)
      return cudaSuccess;
  // A new one, or the one that a reset has ended.
  Context *context = currentContext(id);
  Binding **link = &record.bindings;
  while (*link && (*link)->origin.context != context)
    link = &(*link)->next;
  if (!context || (!*link && (*link = static_cast<Binding *>(calloc(1, sizeof(Binding)))) == nullptr)) {
    record.guard.unlock();
    return outOfMemory(call);
  }
  binding = *link;
  Binding *const next = binding->next;
  memset(binding, 0, sizeof *binding);
  binding->next = next;
  binding->origin = Origin{context, id};
  return cudaSuccess;
}

/// Gives the lock back, then does what may wait for the device. Returns `error`, or else one of its own.
TEXMOD_API cudaError_t unlockBinding(const char *call, Record &record, Binding &binding, cudaError_t error) {
  Context *const grown = binding.hasRetired ? binding.origin.context : nullptr;
  binding.hasRetired = false;
  record.guard.unlock();
  if (grown)
    collect(*grown);
  const cudaError_t published = record.slot ? record.slotCalls->publish(call, record, binding) : cudaSuccess;
  return error ? error : published;
}

/// Points `binding.current` at an object for its resource and `sampler`. The record's lock is held.
TEXMOD_API cudaError_t select(const Record &record, Binding &binding, const cudaTextureDesc &sampler) {
  const cudaResourceDesc &resource = binding.target.resource;
  for (const CachedObject &entry : binding.cache)
    if (entry.object && sameBytes(&entry.resource, &resource, sizeof resource) &&
        sameBytes(&entry.sampler, &sampler, sizeof sampler)) {
      binding.current = &entry;
      return cudaSuccess;
    }
  binding.current = nullptr;
  Object object = 0;
  if (cudaError_t error = record.isSurface ? cudaCreateSurfaceObject(&object, &resource)
                                           : cudaCreateTextureObject(&object, &resource, &sampler, nullptr))
    return error;
  CachedObject &entry = binding.cache[binding.nextVictim++ % CacheSize];
  evict(record, binding, entry);
  memcpy(&entry.resource, &resource, sizeof resource);
  memcpy(&entry.sampler, &sampler, sizeof sampler);
  entry.object = object;
  binding.current = &entry;
  return cudaSuccess;
}

/// Binds `target`. If the runtime refuses it, the reference is left unbound, as in CUDA 11.
TEXMOD_API cudaError_t attach(const char *call, Record &record, const Target &target, const cudaTextureDesc &sampler) {
  Binding *binding = nullptr;
  if (cudaError_t error = lockBinding(call, record, binding))
    return error;
  // The same handle may be another array by now.
  for (CachedObject &entry : binding->cache)
    if (entry.object &&
        (entry.resource.resType == cudaResourceTypeArray || entry.resource.resType == cudaResourceTypeMipmappedArray))
      evict(record, *binding, entry);
  binding->isBound = true;
  binding->current = nullptr;
  memcpy(&binding->target, &target, sizeof target);
  cudaError_t error = cudaSuccess;
  if (!target.source.start) { // Otherwise the launch's stream decides which copy the object is over.
    const bool wasClear = cudaPeekAtLastError() == cudaSuccess;
    error = select(record, *binding, sampler);
    if (error == cudaErrorInvalidFilterSetting || error == cudaErrorInvalidNormSetting) {
      error = cudaSuccess; // That is the launch's error, and the sampler may change before it.
      if (wasClear)
        (void)cudaGetLastError();
    }
  }
  if (error)
    unbind(*binding);
  return unlockBinding(call, record, *binding, error);
}

TEXMOD_API cudaError_t detach(const char *call, Record &record) {
  Binding *binding = nullptr;
  if (cudaError_t error = lockBinding(call, record, binding))
    return error;
  unbind(*binding);
  void *large[MaxCopies];
  size_t count = 0;
  for (Copy &copy : binding->copies)
    if (copy.bytes > KeptCopyBytes) {
      large[count++] = copy.memory;
      copy = Copy();
    }
  const cudaError_t error = unlockBinding(call, record, *binding, cudaSuccess);
  if (count && cudaDeviceSynchronize() == cudaSuccess)
    while (count)
      (void)cudaFree(large[--count]);
  return error;
}

/// The object of `locked` for `sampler`, or 0. Gives the lock back.
TEXMOD_API Object takeObject(Record &record, Binding &locked, const cudaTextureDesc &sampler) {
  if (locked.isBound && (!locked.current || !sameBytes(&locked.current->sampler, &sampler, sizeof sampler))) {
    ArrayLife *const life = locked.target.life;
    if (life)
      life->guard.lock();
    // The driver would follow the handle of a freed array.
    if (const cudaError_t error =
            !life || life->frees == locked.target.freesAtBind ? select(record, locked, sampler) : cudaSuccess)
      explain(error, "object",
              error == cudaErrorInvalidFilterSetting ? "filterMode is linear, but the texture returns integers"
              : error == cudaErrorInvalidNormSetting ? "cudaReadModeNormalizedFloat needs 8- or 16-bit integer texels"
                                                     : "the runtime refused the sampler fields");
    if (life)
      life->guard.unlock();
  }
  const Object object = locked.current ? locked.current->object : 0;
  (void)unlockBinding("object", record, locked, cudaSuccess);
  return object;
}

/// The object that a launch on `stream` with `sampler` reads in the current context; 0 if there is none.
TEXMOD_API Object launchObject(Record &record, const cudaTextureDesc &sampler, cudaStream_t stream) {
  Binding *binding = nullptr;
  if (lockBinding("object", record, binding))
    return 0;
  return binding->target.source.start ? binding->target.source.copier(record, *binding, sampler, stream)
                                      : takeObject(record, *binding, sampler);
}

} // namespace detail
} // namespace texmod

#endif
