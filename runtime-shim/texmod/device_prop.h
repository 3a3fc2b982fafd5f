// The cudaDeviceProp fields that CUDA 13 removed: prop.clockRate is texmod::clockRate(prop).
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_DEVICE_PROP_H
#define TEXMOD_DEVICE_PROP_H

// This header stands alone, and may lie beside the other headers of any release, so it shares no name with them.
// A migrated header may also be read by a C compiler, or by a build that has CUDA switched off.
#if defined(__cplusplus) && defined(__has_include)
#if __has_include(<cuda_runtime_api.h>)
#include <cuda_runtime_api.h>

// Hidden, since each shared library may hold a static CUDA runtime of its own.
#if defined(__GNUC__) && !defined(_WIN32)
#define TEXMOD_FIELD_API __attribute__((visibility("hidden"))) inline
#else
#define TEXMOD_FIELD_API inline
#endif

extern "C++" {
namespace texmod {
namespace detail {

TEXMOD_FIELD_API int deviceAttribute(int device, cudaDeviceAttr attribute) {
  int value = 0;
  (void)cudaDeviceGetAttribute(&value, attribute, device);
  return value;
}

/// An attribute of the device that `prop` was read from, which its PCI address tells; 0 if there is none.
TEXMOD_FIELD_API int removedField(const cudaDeviceProp &prop, cudaDeviceAttr attribute) {
  const bool wasClear = cudaPeekAtLastError() == cudaSuccess;
  int count = 0, device = 0;
  (void)cudaGetDeviceCount(&count);
  while (device < count && (deviceAttribute(device, cudaDevAttrPciDomainId) != prop.pciDomainID ||
                            deviceAttribute(device, cudaDevAttrPciBusId) != prop.pciBusID ||
                            deviceAttribute(device, cudaDevAttrPciDeviceId) != prop.pciDeviceID))
    ++device;
  const int value = device < count ? deviceAttribute(device, attribute) : 0;
  if (wasClear) // Reading a field never left an error.
    (void)cudaGetLastError();
  return value;
}

} // namespace detail

#define TEXMOD_FIELD(name, attribute)                                                                                  \
  TEXMOD_FIELD_API int name(const cudaDeviceProp &prop) { return detail::removedField(prop, attribute); }
TEXMOD_FIELD(clockRate, cudaDevAttrClockRate)
TEXMOD_FIELD(memoryClockRate, cudaDevAttrMemoryClockRate)
TEXMOD_FIELD(computeMode, cudaDevAttrComputeMode)
TEXMOD_FIELD(deviceOverlap, cudaDevAttrGpuOverlap)
TEXMOD_FIELD(kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout)
TEXMOD_FIELD(maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth)
TEXMOD_FIELD(singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio)
#undef TEXMOD_FIELD
#undef TEXMOD_FIELD_API

} // namespace texmod
}
#endif
#endif

#endif
