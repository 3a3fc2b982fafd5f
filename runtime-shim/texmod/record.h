// What is known of each reference: what it is bound to in each context, and the objects made for that.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_RECORD_H
#define TEXMOD_RECORD_H

#include "aligned_copy.h"

namespace texmod {
namespace detail {

/// Descriptors are compared as bytes, so their padding must be zero too.
template <class Descriptor> TEXMOD_API void zero(Descriptor &descriptor) {
  std::memset(&descriptor, 0, sizeof descriptor);
}
template <class Descriptor> TEXMOD_API bool sameBytes(const Descriptor &a, const Descriptor &b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(&a, &b, sizeof a) == 0;
}

struct CachedObject {
  cudaResourceDesc resource;
  cudaTextureDesc sampler;
  Object object;
};

/// Tells whether the handle of a bound array still means that array: the driver hands out freed ones again.
struct ArrayLife : TableEntry {
  Lock lock; ///< Guards `frees`, and keeps a free away from the creation of an object.
  unsigned frees;
};

enum : unsigned { CacheSize = 8 };

/// One reference in one context. It owns the objects in its cache, and its copies.
struct Binding : PerContext<Binding> {
  bool isBound;
  cudaResourceDesc resource;
  size_t offset;
  ArrayLife *life; ///< Null unless the resource is an array.
  unsigned freesAtBind;
  Source source;
  Copy *copies;
  const CachedObject *current; ///< Null if unbound, or if the runtime refused the sampler.
  CachedObject cache[CacheSize];
  unsigned nextVictim;
  Object sent, landed; ///< The latest copy to the slot that was queued, and that is known to be complete.

  TEXMOD_API Object object() const { return current ? current->object : 0; }
  TEXMOD_API void unbind() {
    isBound = false;
    current = nullptr;
    life = nullptr;
    source.start = nullptr;
  }
  TEXMOD_API void forget() {
    unbind();
    zero(cache);
    retireCopies(contextId, copies);
    sent = landed = 0;
  }
};

/// The part of a reference that outlives static destruction. Its address in the table is the reference's.
struct Record : TableEntry {
  bool isSurface;
  cudaTextureReadMode readMode;
  int axes; ///< How many address modes its shape has.
  const void *slot;
  cudaError_t (*copyToSlot)(const void *slot, Object object); ///< Through the runtime that knows `slot`.
  bool isListed;                                              ///< In Registry::withSlots.
  Record *nextWithSlot;
  Lock lock; ///< Guards `bindings`.
  Binding *bindings;
};

struct Registry {
  AddressTable textures, surfaces, arrays;
  Lock lock; ///< Guards the head of `withSlots`, a list that only grows.
  Record *withSlots;
};

TEXMOD_PROCESS_WIDE Registry &registry1() {
  static Registry all;
  return all;
}

TEXMOD_API AddressTable &records(bool isSurface) { return isSurface ? registry1().surfaces : registry1().textures; }

TEXMOD_API void evict(const Record &record, const Binding &binding, CachedObject &entry) {
  if (entry.object)
    retire(binding.contextId, record.isSurface ? Retired::Surface : Retired::Texture, entry.object, nullptr, 0);
  entry.object = 0;
}

TEXMOD_API cudaError_t copyToSymbol(const void *slot, Object object) {
  return cudaMemcpyToSymbolAsync(slot, &object, sizeof object, 0, cudaMemcpyHostToDevice, cudaStreamLegacy);
}

/// A reference's hold on its record. Assigning to a reference changes its fields, never its identity.
class Identity {
public:
  TEXMOD_API Identity() = default;
  Identity(const Identity &) = default;
  TEXMOD_API Identity &operator=(const Identity &) { return *this; } // NOLINT(bugprone-unhandled-self-assignment)

  TEXMOD_API void establish(const void *reference, bool isSurface, cudaTextureReadMode readMode, int shape,
                            const void *slot) {
    owner = reference;
    if ((record = static_cast<Record *>(records(isSurface).findOrAdd(owner, sizeof(Record)))) == nullptr)
      return;
    Guard guard(record->lock);
    for (Binding *binding = record->bindings; binding; binding = binding->next)
      binding->unbind(); // An earlier reference had this address.
    record->isSurface = isSurface;
    record->readMode = readMode;
    record->axes = shape == cudaTextureType1D || shape == cudaTextureType1DLayered   ? 1
                   : shape == cudaTextureType2D || shape == cudaTextureType2DLayered ? 2
                                                                                     : 3;
    record->slot = slot;
    record->copyToSlot = copyToSymbol;
    if (!slot || isSurface || record->isListed)
      return;
    record->isListed = true;
    Guard listGuard(registry1().lock);
    record->nextWithSlot = registry1().withSlots;
    registry1().withSlots = record;
  }

  /// Retires what the reference holds in every context, before its memory is freed. It makes no CUDA call.
  TEXMOD_API void dissolve() {
    if (!record)
      return;
    while (Binding *binding = record->bindings) {
      record->bindings = binding->next;
      for (CachedObject &entry : binding->cache)
        evict(*record, *binding, entry);
      retireCopies(binding->contextId, binding->copies);
      std::free(binding);
    }
    if (!record->isListed)
      records(record->isSurface).erase(record);
    record = nullptr;
  }

  /// Null if `reference` is a copy.
  TEXMOD_API Record *of(const void *reference) const { return reference == owner ? record : nullptr; }

private:
  const void *owner = nullptr;
  Record *record = nullptr;
};

} // namespace detail
} // namespace texmod

#endif
