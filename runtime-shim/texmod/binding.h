// Changing a binding, and making the object that a launch reads.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_BINDING_H
#define TEXMOD_BINDING_H

#include "record.h"

namespace texmod {
namespace detail {

TEXMOD_API bool isArray(const cudaResourceDesc &resource) {
  return resource.resType == cudaResourceTypeArray || resource.resType == cudaResourceTypeMipmappedArray;
}

TEXMOD_API bool blamesSampler(cudaError_t error) {
  return error == cudaErrorInvalidFilterSetting || error == cudaErrorInvalidNormSetting;
}

/// Points `binding.current` at an object for its resource and `sampler`. The record's lock is held.
TEXMOD_API cudaError_t select(const Record &record, Binding &binding, const cudaTextureDesc &sampler) {
  binding.current = nullptr;
  for (const CachedObject &entry : binding.cache)
    if (entry.object && sameBytes(entry.resource, binding.resource) && sameBytes(entry.sampler, sampler)) {
      binding.current = &entry;
      return cudaSuccess;
    }
  Object object = 0;
  if (cudaError_t error = record.isSurface ? cudaCreateSurfaceObject(&object, &binding.resource)
                                           : cudaCreateTextureObject(&object, &binding.resource, &sampler, nullptr))
    return error;
  CachedObject &entry = binding.cache[binding.nextVictim++ % CacheSize];
  evict(record, binding, entry);
  std::memcpy(&entry.resource, &binding.resource, sizeof entry.resource);
  std::memcpy(&entry.sampler, &sampler, sizeof entry.sampler);
  entry.object = object;
  binding.current = &entry;
  return cudaSuccess;
}

/// Brings the slot, if there is one, up to date with `binding`. Call it with no lock held.
TEXMOD_API cudaError_t publish(const char *call, Record &record, Binding &binding) {
  if (!record.slot)
    return cudaSuccess;
  {
    Guard guard(record.lock);
    if (binding.sent == binding.object() && binding.landed == binding.sent)
      return cudaSuccess;
  }
  cudaError_t error = cudaDeviceSynchronize(); // Queued kernels keep the binding they were launched with.
  Object sent = 0;
  if (!error) {
    Guard guard(record.lock);
    sent = binding.sent = binding.object();
    binding.landed = ~sent;
    error = record.copyToSlot(record.slot, sent);
  }
  if (!error)
    error = cudaStreamSynchronize(cudaStreamLegacy); // A non-blocking stream would not wait for the copy.
  if (error)
    return explain(error, call, "the handle could not be copied to its slot");
  Guard guard(record.lock);
  if (binding.sent == sent)
    binding.landed = sent;
  return cudaSuccess;
}

/// Runs `change` on the current context's binding, under the lock, then publishes the result.
template <class Change> TEXMOD_API cudaError_t update(const char *call, Record &record, Change change) {
  ContextId id = 0;
  cudaError_t error = currentContextId(call, id);
  if (error)
    return error;
  Binding *binding = nullptr;
  bool hasGrown = false;
  {
    Guard guard(record.lock);
    binding = findEntry(record.bindings, id);
    if (!binding && (!openGraveyard(id) || (binding = entryFor(record.bindings, id)) == nullptr))
      return outOfMemory(call);
    const unsigned before = binding->nextVictim;
    error = change(*binding);
    hasGrown = binding->nextVictim != before || binding->source.start;
  }
  if (hasGrown)
    collect(id);
  cudaError_t published = publish(call, record, *binding);
  return error ? error : published;
}

/// What a bind call asks for.
struct Target {
  cudaResourceDesc resource;
  size_t offset;
  Source source;

  TEXMOD_API explicit Target(cudaResourceType type) : offset(0), source() {
    zero(resource);
    resource.resType = type;
  }
};

/// Binds `target`. If the runtime refuses it, the reference is left unbound, as in CUDA 11.
TEXMOD_API cudaError_t attach(const char *call, Record &record, const Target &target, const cudaTextureDesc &sampler) {
  const cudaResourceDesc &resource = target.resource;
  const void *array = resource.resType == cudaResourceTypeArray ? static_cast<void *>(resource.res.array.array)
                                                                : resource.res.mipmap.mipmap;
  ArrayLife *life = nullptr;
  if (isArray(resource) &&
      (life = static_cast<ArrayLife *>(registry1().arrays.findOrAdd(array, sizeof *life))) == nullptr)
    return outOfMemory(call);
  return update(call, record, [&](Binding &binding) -> cudaError_t {
    // The same handle may be another array by now.
    for (CachedObject &entry : binding.cache)
      if (isArray(entry.resource))
        evict(record, binding, entry);
    binding.isBound = true;
    binding.current = nullptr;
    std::memcpy(&binding.resource, &resource, sizeof resource);
    binding.offset = target.offset;
    binding.source = target.source;
    if ((binding.life = life) != nullptr) {
      Guard guard(life->lock);
      binding.freesAtBind = life->frees;
    }
    if (binding.source.start) // The launch's stream decides which copy the object is over.
      return cudaSuccess;
    const bool wasClear = cudaPeekAtLastError() == cudaSuccess;
    cudaError_t error = select(record, binding, sampler);
    if (blamesSampler(error)) { // That is the launch's error, and the sampler may change before it.
      if (wasClear)
        (void)cudaGetLastError();
      return cudaSuccess;
    }
    if (error)
      binding.unbind();
    return error;
  });
}

TEXMOD_API cudaError_t detach(const char *call, Record &record) {
  Copy *large = nullptr;
  cudaError_t error = update(call, record, [&](Binding &binding) -> cudaError_t {
    binding.unbind();
    large = takeLargeCopies(binding.copies);
    return cudaSuccess;
  });
  freeCopies(large);
  return error;
}

/// select(), unless `binding` is up to date or its array is gone: the driver would follow the freed handle.
TEXMOD_API cudaError_t reselect(const Record &record, Binding &binding, const cudaTextureDesc &sampler) {
  if (!binding.isBound || (binding.current && sameBytes(binding.current->sampler, sampler)))
    return cudaSuccess;
  if (!binding.life)
    return select(record, binding, sampler);
  Guard guard(binding.life->lock);
  return binding.life->frees == binding.freesAtBind ? select(record, binding, sampler) : cudaSuccess;
}

/// The object that a launch on `stream` with `sampler` reads in the current context; 0 if there is none.
TEXMOD_API Object resample(Record &record, const cudaTextureDesc &sampler, cudaStream_t stream = nullptr) {
  Object object = 0;
  Source source = {};
  void *copy = nullptr;
  (void)update("object", record, [&](Binding &binding) -> cudaError_t {
    if (binding.source.start) {
      source = binding.source;
      if (cudaError_t error = reserveCopy(binding.contextId, binding.copies, stream, source.rows * source.copyPitch))
        return error;
      cudaResourceDesc &resource = binding.resource;
      copy = binding.copies->memory;
      (resource.resType == cudaResourceTypeLinear ? resource.res.linear.devPtr : resource.res.pitch2D.devPtr) = copy;
      binding.current = nullptr;
    }
    cudaError_t error = reselect(record, binding, sampler);
    object = binding.object();
    if (error == cudaErrorInvalidFilterSetting)
      return explain(error, "object", "filterMode is linear, but the texture returns integers");
    if (error == cudaErrorInvalidNormSetting)
      return explain(error, "object", "cudaReadModeNormalizedFloat needs 8- or 16-bit integer texels");
    return error ? explain(error, "object", "the runtime refused the sampler fields") : error;
  });
  return object && copy && refresh(source, static_cast<char *>(copy), stream) ? 0 : object;
}

/// Publishes a new sampler in every context where the reference is bound.
TEXMOD_API void resampleEverywhere(Record &record, const cudaTextureDesc &sampler) {
  Binding *binding = nullptr;
  {
    Guard guard(record.lock);
    binding = record.bindings;
  }
  void *callers = nullptr;
  if (!binding || driver() == nullptr || driver()->getContext(&callers) != 0)
    return;
  for (; binding; binding = binding->next) {
    void *context = nullptr;
    ContextId id = 0;
    {
      Guard guard(record.lock);
      if (!binding->isBound || driver()->contextId(binding->context, &id) != 0 || id != binding->contextId)
        continue;
      context = binding->context;
    }
    driver()->setContext(context);
    {
      Quietly quietly; // One field of several may be written; only a launch can tell that the whole is wrong.
      resample(record, sampler);
    }
    driver()->setContext(callers);
  }
}

/// Stops new objects being made over `array`, which is about to be freed.
TEXMOD_API void forgetArray(const void *array) {
  if (auto *life = static_cast<ArrayLife *>(registry1().arrays.find(array))) {
    Guard guard(life->lock);
    ++life->frees;
  }
}

} // namespace detail
} // namespace texmod

#endif
