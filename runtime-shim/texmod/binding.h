// What each reference is bound to in each context, and the objects made for that.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_BINDING_H
#define TEXMOD_BINDING_H

#include "context.h"

namespace texmod {
namespace detail {

/// Descriptors are compared as bytes, so their padding must be zero too.
template <class Descriptor> TEXMOD_API void zero(Descriptor &descriptor) {
  std::memset(&descriptor, 0, sizeof descriptor);
}
template <class Descriptor> TEXMOD_API bool sameBytes(const Descriptor &a, const Descriptor &b) {
  return std::memcmp(static_cast<const void *>(&a), static_cast<const void *>(&b), sizeof a) == 0;
}

struct CachedObject {
  cudaResourceDesc resource;
  cudaTextureDesc sampler;
  Object object;
};

enum : unsigned { CacheSize = 8 };

/// One reference in one context. It owns the objects in its cache.
struct Binding {
  Binding *next;
  void *context;
  unsigned long long contextId;

  enum State { Unbound, Bound, ArrayFreed } state;
  cudaResourceDesc resource;
  size_t offset;
  const CachedObject *current; ///< Null if unbound, or if the runtime refused the sampler.
  CachedObject cache[CacheSize];
  unsigned nextVictim;
  Object sent, landed; ///< The latest copy to the slot that was queued, and that is known to be complete.

  TEXMOD_API Object object() const { return current ? current->object : 0; }
  TEXMOD_API void unbind() {
    state = Unbound;
    current = nullptr;
  }
  TEXMOD_API void forget() {
    unbind();
    zero(cache);
    sent = landed = 0;
  }
};

/// The part of a reference that outlives static destruction. It is never freed.
struct Record {
  Record *next;
  const void *owner; ///< The reference itself; a copy has another address.
  bool isSurface;
  cudaTextureReadMode readMode;
  const void *slot;
  cudaError_t (*copyToSlot)(const void *slot, Object object); ///< Through the runtime that knows `slot`.
  std::atomic<bool> lock;                                     ///< Guards `bindings`.
  Binding *bindings;
};

/// Every record, newest first. It makes no CUDA call, so shared libraries can share it; the number in the
/// name counts changes to the layout of Record and Binding.
TEXMOD_PROCESS_WIDE std::atomic<Record *> &records1() {
  static std::atomic<Record *> head;
  return head;
}

TEXMOD_API Record *findRecord(const void *owner, bool isSurface) {
  Record *record = records1().load();
  while (record && (record->owner != owner || record->isSurface != isSurface))
    record = record->next;
  return record;
}

TEXMOD_API cudaError_t copyToSymbol(const void *slot, Object object) {
  return cudaMemcpyToSymbolAsync(slot, &object, sizeof object, 0, cudaMemcpyHostToDevice, cudaStreamLegacy);
}

/// A reference's hold on its record. Assigning to a reference changes its fields, never its identity.
class Identity {
public:
  Identity() = default;
  Identity(const Identity &) = default;
  TEXMOD_API Identity &operator=(const Identity &) { return *this; } // NOLINT(bugprone-unhandled-self-assignment)

  TEXMOD_API void establish(const void *owner, bool isSurface, cudaTextureReadMode readMode, const void *slot) {
    record = findRecord(owner, isSurface);
    const bool isNew = !record;
    if (isNew && (record = static_cast<Record *>(std::calloc(1, sizeof(Record)))) == nullptr)
      return;
    Guard guard(record->lock);
    record->readMode = readMode;
    for (Binding *binding = record->bindings; binding; binding = binding->next)
      binding->unbind(); // An earlier reference had this address.
    if (record->slot != slot)
      record->slot = slot;
    record->copyToSlot = copyToSymbol;
    if (!isNew)
      return;
    record->owner = owner;
    record->isSurface = isSurface;
    record->next = records1().load();
    while (!records1().compare_exchange_weak(record->next, record)) {
    }
  }

  /// Null if `owner` is a copy.
  TEXMOD_API Record *of(const void *owner) const { return record && record->owner == owner ? record : nullptr; }

private:
  Record *record = nullptr;
};

TEXMOD_API bool isArray(const cudaResourceDesc &resource) {
  return resource.resType == cudaResourceTypeArray || resource.resType == cudaResourceTypeMipmappedArray;
}

TEXMOD_API bool blamesSampler(cudaError_t error) {
  return error == cudaErrorInvalidFilterSetting || error == cudaErrorInvalidNormSetting;
}

TEXMOD_API void evict(const Record &record, const Binding &binding, CachedObject &entry) {
  if (entry.object)
    retire(binding.contextId, entry.object, record.isSurface);
  entry.object = 0;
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
  unsigned long long id = 0;
  cudaError_t error = currentContextId(call, id);
  if (error)
    return error;
  Binding *binding = nullptr;
  bool madeObject = false;
  {
    Guard guard(record.lock);
    if ((binding = entryFor(record.bindings, id)) == nullptr)
      return refuse(cudaErrorMemoryAllocation, call, "out of host memory");
    const unsigned before = binding->nextVictim;
    error = change(*binding);
    madeObject = binding->nextVictim != before;
  }
  cudaError_t published = publish(call, record, *binding);
  if (madeObject)
    collect(id);
  return error ? error : published;
}

/// Binds `resource`. If the runtime refuses it, the reference is left unbound, as in CUDA 11.
TEXMOD_API cudaError_t attach(const char *call, Record &record, const cudaResourceDesc &resource, size_t offset,
                              const cudaTextureDesc &sampler) {
  return update(call, record, [&](Binding &binding) -> cudaError_t {
    // The same handle may be another array by now.
    for (CachedObject &entry : binding.cache)
      if (isArray(entry.resource))
        evict(record, binding, entry);
    binding.state = Binding::Bound;
    std::memcpy(&binding.resource, &resource, sizeof resource);
    binding.offset = offset;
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
  return update(call, record, [](Binding &binding) -> cudaError_t {
    binding.unbind();
    return cudaSuccess;
  });
}

/// The object that a launch with `sampler` reads in the current context; 0 if there is none.
TEXMOD_API Object resample(Record &record, const cudaTextureDesc &sampler) {
  Object object = 0;
  (void)update("object", record, [&](Binding &binding) -> cudaError_t {
    cudaError_t error = cudaSuccess;
    if (binding.state == Binding::Bound && !(binding.current && sameBytes(binding.current->sampler, sampler)))
      error = select(record, binding, sampler);
    object = binding.object();
    if (error == cudaErrorInvalidFilterSetting)
      return explain(error, "object", "filterMode is linear, but the texture returns integers");
    if (error == cudaErrorInvalidNormSetting)
      return explain(error, "object", "cudaReadModeNormalizedFloat needs 8- or 16-bit integer texels");
    return error ? explain(error, "object", "the runtime refused the sampler fields") : error;
  });
  return object;
}

/// Publishes a new sampler in every context where the reference is bound.
TEXMOD_API void resampleEverywhere(Record &record, const cudaTextureDesc &sampler) {
  Binding *binding = nullptr;
  {
    Guard guard(record.lock);
    binding = record.bindings;
  }
  void *callers = nullptr;
  if (!binding || !driver() || driver()->getContext(&callers) != 0)
    return;
  for (; binding; binding = binding->next) {
    void *context = nullptr;
    unsigned long long id = 0;
    {
      Guard guard(record.lock);
      if (binding->state != Binding::Bound || driver()->contextId(binding->context, &id) != 0 ||
          id != binding->contextId)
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

/// Stops new objects being made over `array`: the driver would follow the freed handle.
TEXMOD_API void forgetArray(const void *array) {
  for (Record *record = records1().load(); record; record = record->next) {
    Guard guard(record->lock);
    for (Binding *binding = record->bindings; binding; binding = binding->next) {
      const cudaResourceDesc &bound = binding->resource;
      if (binding->state == Binding::Bound &&
          ((bound.resType == cudaResourceTypeArray && bound.res.array.array == array) ||
           (bound.resType == cudaResourceTypeMipmappedArray && bound.res.mipmap.mipmap == array)))
        binding->state = Binding::ArrayFreed;
    }
  }
}

} // namespace detail
} // namespace texmod

#endif
