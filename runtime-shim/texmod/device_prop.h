// The cudaDeviceProp fields that CUDA 13 removed: prop.clockRate is texmod::clockRate(prop).
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_DEVICE_PROP_H
#define TEXMOD_DEVICE_PROP_H

#include "api.h"

namespace texmod {
namespace detail {

/// An attribute of the device that `prop` was read from, which its PCI address tells; 0 if there is none.
TEXMOD_API int attributeOf(const cudaDeviceProp &prop, cudaDeviceAttr attribute);

} // namespace detail

#define TEXMOD_FIELD(name, attribute)                                                                                  \
  TEXMOD_INLINE int name(const cudaDeviceProp &prop) { return detail::attributeOf(prop, attribute); }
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
