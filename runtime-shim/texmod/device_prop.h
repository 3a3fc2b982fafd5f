// The cudaDeviceProp fields that CUDA 13 removed: prop.clockRate is texmod::clockRate(prop).
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_DEVICE_PROP_H
#define TEXMOD_DEVICE_PROP_H

#include "error.h"

namespace texmod {
namespace detail {

/// An attribute of the device that `prop` was read from, which its PCI address tells; 0 if there is none.
TEXMOD_API int attributeOf(const cudaDeviceProp &prop, cudaDeviceAttr attribute) {
  Quietly quietly; // Reading a field never left an error.
  auto query = [](cudaDeviceAttr which, int device) -> int {
    int value = 0;
    (void)cudaDeviceGetAttribute(&value, which, device);
    return value;
  };
  int count = 0;
  (void)cudaGetDeviceCount(&count);
  for (int device = 0; device < count; ++device)
    if (query(cudaDevAttrPciDomainId, device) == prop.pciDomainID &&
        query(cudaDevAttrPciBusId, device) == prop.pciBusID &&
        query(cudaDevAttrPciDeviceId, device) == prop.pciDeviceID)
      return query(attribute, device);
  return 0;
}

} // namespace detail

#define TEXMOD_FIELD(name, attribute)                                                                                  \
  TEXMOD_API int name(const cudaDeviceProp &prop) { return detail::attributeOf(prop, attribute); }
TEXMOD_FIELD(clockRate, cudaDevAttrClockRate)
TEXMOD_FIELD(memoryClockRate, cudaDevAttrMemoryClockRate)
TEXMOD_FIELD(computeMode, cudaDevAttrComputeMode)
TEXMOD_FIELD(deviceOverlap, cudaDevAttrGpuOverlap)
TEXMOD_FIELD(kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout)
TEXMOD_FIELD(maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth)
TEXMOD_FIELD(singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio)
#undef TEXMOD_FIELD

} // namespace texmod

#endif
