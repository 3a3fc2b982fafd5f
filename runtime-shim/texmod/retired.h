// Objects and device memory that wait to be destroyed. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_RETIRED_H
#define TEXMOD_RETIRED_H

#include "context.h"

namespace texmod {
namespace detail {

/// Something that nothing binds any more, but that a queued kernel may still read.
struct Retired {
  Retired *next;
  enum Kind { Texture, Surface, Memory } kind;
  Object object;
  void *memory;
};

TEXMOD_API void release(Retired *list, bool destroy) {
  while (Retired *item = list) {
    if (destroy)
      (void)(item->kind == Retired::Texture   ? cudaDestroyTextureObject(item->object)
             : item->kind == Retired::Surface ? cudaDestroySurfaceObject(item->object)
                                              : cudaFree(item->memory));
    list = item->next;
    std::free(item);
  }
}

/// A batch is 1024 objects, or 64 MiB of memory.
enum : size_t { RetiredBatch = 1024, BytesPerObject = 64 << 10 };

/// What one context has retired. It stays for a second batch, so that a thread which has just taken an object
/// has time to launch with it.
struct Graveyard : PerContext<Graveyard> {
  Retired *young, *old;
  size_t youngWeight;

  TEXMOD_API void forget() {
    release(young, false);
    release(old, false);
    young = old = nullptr;
    youngWeight = 0;
  }
};

struct Graveyards {
  Lock lock;
  Graveyard *list;
};

TEXMOD_PROCESS_WIDE Graveyards &graveyards1() {
  static Graveyards all;
  return all;
}

/// Sets up the graveyard of the current context, whose id is `contextId`. False if memory runs out.
TEXMOD_API bool openGraveyard(ContextId contextId) {
  Guard guard(graveyards1().lock);
  return entryFor(graveyards1().list, contextId) != nullptr;
}

/// Makes no CUDA call, so it works from any context. What a reset has already destroyed is dropped.
TEXMOD_API void retire(ContextId contextId, Retired::Kind kind, Object object, void *memory, size_t bytes) {
  Guard guard(graveyards1().lock);
  Graveyard *yard = findEntry(graveyards1().list, contextId);
  if (Retired *item = yard ? allocate<Retired>() : nullptr) {
    *item = Retired{yard->young, kind, object, memory};
    yard->young = item;
    yard->youngWeight += 1 + bytes / BytesPerObject;
  }
}

TEXMOD_API void retireMemory(ContextId contextId, void *memory, size_t bytes) {
  if (memory)
    retire(contextId, Retired::Memory, 0, memory, bytes);
}

/// Destroys a batch of the current context, after one wait, if one is due. Call it with no lock held.
TEXMOD_API void collect(ContextId contextId) {
  Retired *due = nullptr;
  {
    Guard guard(graveyards1().lock);
    Graveyard *yard = findEntry(graveyards1().list, contextId);
    if (!yard || yard->youngWeight < RetiredBatch)
      return;
    due = yard->old;
    yard->old = yard->young;
    yard->young = nullptr;
    yard->youngWeight = 0;
  }
  if (due)
    release(due, cudaDeviceSynchronize() == cudaSuccess);
}

} // namespace detail
} // namespace texmod

#endif
