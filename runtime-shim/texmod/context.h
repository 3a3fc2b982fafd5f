// The device context that a call runs in, and state that is kept for each context.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_CONTEXT_H
#define TEXMOD_CONTEXT_H

#include "support.h"

namespace texmod {
namespace detail {

/// A cudaTextureObject_t or a cudaSurfaceObject_t.
using Object = unsigned long long;

/// It differs between devices, and after cudaDeviceReset.
using ContextId = unsigned long long;

/// The driver calls that the runtime has no counterpart for. Each returns 0 for success.
struct Driver {
  int (*contextId)(void *context, ContextId *id);
  int (*streamId)(cudaStream_t stream, unsigned long long *id);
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
      loadDriverCall(calls.contextId, "cuCtxGetId") && loadDriverCall(calls.streamId, "cuStreamGetId") &&
      loadDriverCall(calls.getContext, "cuCtxGetCurrent") && loadDriverCall(calls.setContext, "cuCtxSetCurrent") &&
      loadDriverCall(calls.allocation, "cuMemGetAddressRange");
  return loaded ? &calls : nullptr;
}

TEXMOD_API cudaError_t currentContextId(const char *call, ContextId &id) {
  if (driver() && driver()->contextId(nullptr, &id) == 0)
    return cudaSuccess;
  if (cudaError_t error = cudaFree(nullptr)) // Makes the runtime set up the context.
    return explain(error, call, "the device cannot be used");
  if (driver() && driver()->contextId(nullptr, &id) == 0)
    return cudaSuccess;
  return refuse(cudaErrorInsufficientDriver, call, "the driver must support CUDA 12 or later");
}

/// From `pointer` to the end of its allocation; 0 if it is in none. The thread has a context.
TEXMOD_API size_t bytesAllocatedFrom(const void *pointer) {
  const size_t address = reinterpret_cast<size_t>(pointer);
  unsigned long long base = 0;
  size_t size = 0;
  return driver()->allocation(&base, &size, address) == 0 ? static_cast<size_t>(base + size - address) : 0;
}

/// An attribute of the current device.
TEXMOD_API size_t limit(cudaDeviceAttr attribute) {
  int device = 0, value = 1;
  if (cudaGetDevice(&device) == cudaSuccess)
    (void)cudaDeviceGetAttribute(&value, attribute, device);
  return static_cast<size_t>(value);
}

/// The base of an entry in a list by context. An Entry is empty when zeroed, and after its forget().
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): entries are zeroed, not constructed.
template <class Entry> struct PerContext {
  Entry *next;
  void *context;
  ContextId contextId;
};

template <class Entry> TEXMOD_API Entry *findEntry(Entry *list, ContextId id) {
  while (list && list->contextId != id)
    list = list->next;
  return list;
}

/// The entry of `list` for the current context, whose id is `id`. A reset keeps a context's handle, so the
/// entry is then emptied and used again. Null if memory runs out.
template <class Entry> TEXMOD_API Entry *entryFor(Entry *&list, ContextId id) {
  if (Entry *entry = findEntry(list, id))
    return entry;
  void *context = nullptr;
  driver()->getContext(&context);
  Entry *entry = list;
  while (entry && entry->context != context)
    entry = entry->next;
  if (entry) {
    entry->forget();
  } else if ((entry = allocate<Entry>()) != nullptr) {
    entry->next = list;
    list = entry;
  } else {
    return nullptr;
  }
  entry->context = context;
  entry->contextId = id;
  return entry;
}

} // namespace detail
} // namespace texmod

#endif
