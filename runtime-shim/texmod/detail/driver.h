// What the shim asks the driver and the device. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_DRIVER_H
#define TEXMOD_DRIVER_H

#include "error.h"

namespace texmod {
namespace detail {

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

TEXMOD_API void *driverCall(const char *name) noexcept {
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
  return address;
}

/// Null without a driver for CUDA 12 or later.
TEXMOD_API const Driver *driver() {
  static const Driver calls = {reinterpret_cast<decltype(Driver::contextId)>(driverCall("cuCtxGetId")),
                               reinterpret_cast<decltype(Driver::streamId)>(driverCall("cuStreamGetId")),
                               reinterpret_cast<decltype(Driver::getContext)>(driverCall("cuCtxGetCurrent")),
                               reinterpret_cast<decltype(Driver::setContext)>(driverCall("cuCtxSetCurrent")),
                               reinterpret_cast<decltype(Driver::allocation)>(driverCall("cuMemGetAddressRange"))};
  return calls.contextId ? &calls : nullptr; // None of the others is newer.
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

} // namespace detail
} // namespace texmod

#endif
