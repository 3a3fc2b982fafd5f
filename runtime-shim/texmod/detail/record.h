// What is known of each reference: what it is bound to in each context, and the objects made for that.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_RECORD_H
#define TEXMOD_RECORD_H

#include "context.h"

namespace texmod {
namespace detail {

struct Binding;
struct Record;

// Descriptors are compared as bytes, so they are cleared with memset and copied with memcpy, padding and all.
struct CachedObject {
  cudaResourceDesc resource;
  cudaTextureDesc sampler;
  Object object;
};

/// Tells whether the handle of a bound array still means that array: the driver hands out freed ones again.
struct ArrayLife : TableEntry {
  Lock guard; ///< For `frees`. It also keeps a free away from the creation of an object.
  unsigned frees;
};

/// As launchObject(), through a copy; it gives the lock back. Only a unit that makes a corrected bind compiles one.
using Copier = Object (*)(Record &record, Binding &locked, const cudaTextureDesc &sampler, cudaStream_t stream);

/// The rows that a corrected bind copies; linear memory is one row. `start` is null if there is no need.
struct Source {
  const char *start;
  size_t rowBytes, rows, pitch, copyPitch;
  Copier copier;
};

/// What a bind call asks for.
struct Target {
  cudaResourceDesc resource;
  size_t offset;
  ArrayLife *life; ///< Null unless the resource is an array.
  unsigned freesAtBind;
  Source source;
};

/// An aligned copy. Each stream has its own, so the stream's order keeps a refresh away from the kernels that read it.
struct Copy {
  unsigned long long streamId;
  void *memory;
  size_t bytes;
};

/// An unbound texture keeps the copies of up to KeptCopyBytes.
enum : unsigned { CacheSize = 8, MaxCopies = 16, KeptCopyBytes = 16 << 20 };

/// One reference in one context. It is unbound when zeroed, and owns the objects in its cache, and its copies.
struct Binding {
  Binding *next;
  Origin origin;
  bool isBound;
  bool hasRetired; ///< Since it was locked.
  Target target;
  const CachedObject *current; ///< Null if unbound, or if the runtime refused the sampler.
  CachedObject cache[CacheSize];
  unsigned nextVictim;
  Copy copies[MaxCopies]; ///< From most to least recently used.
  Object sent, landed;    ///< The latest copy to the slot that was queued, and that is known to be complete.
};

/// Reached through pointers, so that only a unit which has a slot compiles them.
struct SlotCalls {
  /// Brings the slot up to date with `binding`. Call it with no lock held.
  cudaError_t (*publish)(const char *call, Record &record, Binding &binding);
  /// Publishes the sampler fields in every context where the texture is bound.
  void (*resample)(Record &record);
};

/// The part of a reference that outlives static destruction. Its address in the table is the reference's.
struct Record : TableEntry {
  bool isSurface;
  cudaTextureReadMode readMode;
  int axes; ///< How many address modes its shape has.
  const void *slot;
  const SlotCalls *slotCalls; ///< Those of the library whose runtime knows `slot`.
  bool isListed;              ///< In Registry::withSlots.
  Record *nextWithSlot;
  Lock guard; ///< For the rest.
  Binding *bindings;
};

struct Registry {
  AddressTable references[2]; ///< Textures, then surfaces.
  AddressTable arrays;
  Lock guard; ///< For the head of `withSlots`, a list that only grows.
  Record *withSlots;
};

TEXMOD_PROCESS_WIDE Registry &registry1() {
  static Registry all;
  return all;
}

TEXMOD_API void unbind(Binding &binding) {
  binding.isBound = false;
  binding.current = nullptr;
  binding.target.source.start = nullptr;
}

TEXMOD_API void evict(const Record &record, Binding &binding, CachedObject &entry) {
  if (entry.object)
    retire(binding.origin, record.isSurface ? Retired::Surface : Retired::Texture, entry.object, nullptr, 0);
  entry.object = 0;
  binding.hasRetired = true;
}

TEXMOD_API void evict(Binding &binding, Copy &copy) {
  if (copy.memory)
    retire(binding.origin, Retired::Memory, 0, copy.memory, copy.bytes);
  copy = Copy();
  binding.hasRetired = true;
}

} // namespace detail
} // namespace texmod

#endif
