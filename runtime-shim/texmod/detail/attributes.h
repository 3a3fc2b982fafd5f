// Finding the device that a cudaDeviceProp describes. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_ATTRIBUTES_H
#define TEXMOD_ATTRIBUTES_H

#include "../device_prop.h"
#include "error.h"

namespace texmod {
namespace detail {

TEXMOD_API int attributeOf(int device, cudaDeviceAttr attribute) {
  int value = 0;
  (void)cudaDeviceGetAttribute(&value, attribute, device);
  return value;
}

TEXMOD_API int attributeOf(const cudaDeviceProp &prop, cudaDeviceAttr attribute) {
  Quietly quietly; // Reading a field never left an error.
  int count = 0;
  (void)cudaGetDeviceCount(&count);
  for (int device = 0; device < count; ++device)
    if (attributeOf(device, cudaDevAttrPciDomainId) == prop.pciDomainID &&
        attributeOf(device, cudaDevAttrPciBusId) == prop.pciBusID &&
        attributeOf(device, cudaDevAttrPciDeviceId) == prop.pciDeviceID)
      return attributeOf(device, attribute);
  return 0;
}

} // namespace detail
} // namespace texmod

#endif
