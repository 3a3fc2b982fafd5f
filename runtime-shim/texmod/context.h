// The device context that a call runs in, and the objects that wait there to be destroyed.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_CONTEXT_H
#define TEXMOD_CONTEXT_H

#include "error.h"

#include <atomic>

namespace texmod {
namespace detail {

/// A cudaTextureObject_t or a cudaSurfaceObject_t.
using Object = unsigned long long;

/// Holds a spin lock, never across a wait for the device. <mutex> would double a small unit's compile time.
class Guard {
public:
  TEXMOD_API explicit Guard(std::atomic<bool> &lock) : held(lock) {
    while (held.exchange(true, std::memory_order_acquire)) {
    }
  }
  TEXMOD_API ~Guard() { held.store(false, std::memory_order_release); }
  Guard(const Guard &) = delete;
  Guard &operator=(const Guard &) = delete;

private:
  std::atomic<bool> &held;
};

/// The driver calls that the runtime has no counterpart for. Each returns 0 for success.
struct Driver {
  int (*contextId)(void *context, unsigned long long *id);
  int (*getContext)(void **context);
  int (*setContext)(void *context);
  int (*allocation)(unsigned long long *base, size_t *size, unsigned long long address);
};

template <class Function> TEXMOD_API bool loadDriverCall(Function *&function, const char *name) {
  void *address = nullptr;
#if CUDART_VERSION >= 12050
  (void)cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault, nullptr);
#elif CUDART_VERSION >= 12000
  (void)cudaGetDriverEntryPoint(name, &address, cudaEnableDefault, nullptr);
#else
  // This runtime hands out only calls of its own age; the driver's look-up has the later ones.
  void *lookUp = nullptr;
  if (cudaGetDriverEntryPoint("cuGetProcAddress", &lookUp, cudaEnableDefault) == cudaSuccess && lookUp)
    reinterpret_cast<int (*)(const char *, void **, int, unsigned long long)>(lookUp)(name, &address, 12000, 0);
#endif
  function = reinterpret_cast<Function *>(address);
  return address != nullptr;
}

/// Null without a driver for CUDA 12 or later.
TEXMOD_API const Driver *driver() {
  static Driver calls;
  static const bool loaded =
      loadDriverCall(calls.contextId, "cuCtxGetId") && loadDriverCall(calls.getContext, "cuCtxGetCurrent") &&
      loadDriverCall(calls.setContext, "cuCtxSetCurrent") && loadDriverCall(calls.allocation, "cuMemGetAddressRange");
  return loaded ? &calls : nullptr;
}

/// The id of this thread's context, which differs between devices and after cudaDeviceReset.
TEXMOD_API cudaError_t currentContextId(const char *call, unsigned long long &id) {
  if (driver() && driver()->contextId(nullptr, &id) == 0)
    return cudaSuccess;
  if (cudaError_t error = cudaFree(nullptr)) // Makes the runtime set up the context.
    return explain(error, call, "the device cannot be used");
  if (driver() && driver()->contextId(nullptr, &id) == 0)
    return cudaSuccess;
  return refuse(cudaErrorInsufficientDriver, call, "the driver must support CUDA 12 or later");
}

/// The entry of `list` for the current context, whose id is `id`. A reset keeps a context's handle, so the
/// entry is then emptied and used again. Entries live until the process ends. Null if memory runs out.
template <class Entry> TEXMOD_API Entry *entryFor(Entry *&list, unsigned long long id) {
  for (Entry *entry = list; entry; entry = entry->next)
    if (entry->contextId == id)
      return entry;
  void *context = nullptr;
  driver()->getContext(&context);
  Entry *entry = list;
  while (entry && entry->context != context)
    entry = entry->next;
  if (entry) {
    entry->forget();
  } else if ((entry = static_cast<Entry *>(std::calloc(1, sizeof(Entry)))) != nullptr) {
    entry->next = list;
    list = entry;
  } else {
    return nullptr;
  }
  entry->context = context;
  entry->contextId = id;
  return entry;
}

/// An object that nothing binds any more, but that a queued kernel may still read.
struct Retired {
  Retired *next;
  Object object;
  bool isSurface;
};

TEXMOD_API void release(Retired *list, bool destroy) {
  while (Retired *item = list) {
    if (destroy)
      (void)(item->isSurface ? cudaDestroySurfaceObject(item->object) : cudaDestroyTextureObject(item->object));
    list = item->next;
    std::free(item);
  }
}

enum : unsigned { RetiredBatch = 1024 };

/// One context's retired objects. They stay for a second batch, so that a thread which has just taken an
/// object has time to launch with it.
struct Graveyard {
  Graveyard *next;
  void *context;
  unsigned long long contextId;
  Retired *young, *old;
  unsigned youngCount;

  TEXMOD_API void forget() {
    release(young, false);
    release(old, false);
    young = old = nullptr;
    youngCount = 0;
  }
};

struct Graveyards {
  std::atomic<bool> lock;
  Graveyard *list;
};

TEXMOD_API Graveyards &graveyards() {
  static Graveyards all;
  return all;
}

TEXMOD_API void retire(unsigned long long contextId, Object object, bool isSurface) {
  Guard guard(graveyards().lock);
  Graveyard *yard = entryFor(graveyards().list, contextId);
  if (auto *item = static_cast<Retired *>(yard ? std::malloc(sizeof(Retired)) : nullptr)) {
    *item = Retired{yard->young, object, isSurface};
    yard->young = item;
    ++yard->youngCount;
  }
}

/// Destroys a batch of retired objects, after one wait, if one is due. Call it with no lock held.
TEXMOD_API void collect(unsigned long long contextId) {
  Retired *due = nullptr;
  {
    Guard guard(graveyards().lock);
    Graveyard *yard = entryFor(graveyards().list, contextId);
    if (!yard || yard->youngCount < RetiredBatch)
      return;
    due = yard->old;
    yard->old = yard->young;
    yard->young = nullptr;
    yard->youngCount = 0;
  }
  if (due)
    release(due, cudaDeviceSynchronize() == cudaSuccess);
}

} // namespace detail
} // namespace texmod

#endif
