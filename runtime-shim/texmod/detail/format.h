// CUDA 11's rules for channel descriptors. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_FORMAT_H
#define TEXMOD_FORMAT_H

#include "error.h"

namespace texmod {
namespace detail {

/// A descriptor in words, such as "32-32-0-0 float".
struct FormatName {
  char text[72];
  TEXMOD_API explicit FormatName(const cudaChannelFormatDesc &format) {
    const char *kind = format.f == cudaChannelFormatKindFloat      ? "float"
                       : format.f == cudaChannelFormatKindSigned   ? "signed"
                       : format.f == cudaChannelFormatKindUnsigned ? "unsigned"
                                                                   : "of another kind";
    std::snprintf(text, sizeof text, "%d-%d-%d-%d %s", format.x, format.y, format.z, format.w, kind);
  }
};

TEXMOD_API size_t texelBytes(const cudaChannelFormatDesc &format) {
  return static_cast<size_t>(format.x + format.y + format.z + format.w) / 8;
}

/// How many texels of `format` the current device can fetch from linear memory.
TEXMOD_API size_t maxLinearTexels(const cudaChannelFormatDesc &format) {
  int device = 0;
  size_t texels = 0;
  if (cudaGetDevice(&device) == cudaSuccess)
    (void)cudaDeviceGetTexture1DLinearMaxWidth(&texels, &format, device);
  return texels;
}

TEXMOD_API bool sameFormat(const cudaChannelFormatDesc &a, const cudaChannelFormatDesc &b) {
  return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w && a.f == b.f;
}

TEXMOD_API bool isTexelFormat(const cudaChannelFormatDesc &format) {
  if (format.f > cudaChannelFormatKindNone) // Block-compressed and planar kinds are the runtime's to judge.
    return true;
  const int bits = format.x;
  const bool hasSize = bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
  const bool oneOrTwo = (format.y == 0 || format.y == bits) && format.z == 0 && format.w == 0;
  const bool four = format.y == bits && format.z == bits && format.w == bits;
  return format.f != cudaChannelFormatKindNone && hasSize && (oneOrTwo || four);
}

/// Whether a texture whose channelDesc is `own` may be bound to data in the format `given`.
TEXMOD_API cudaError_t checkFormat(const char *call, const cudaChannelFormatDesc &own,
                                   const cudaChannelFormatDesc *given) {
  if (!given)
    return refuse(cudaErrorInvalidChannelDescriptor, call, "desc is null");
  if (!isTexelFormat(*given) || !isTexelFormat(own))
    return refuse(cudaErrorInvalidChannelDescriptor, call,
                  "%s is %s, but a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits",
                  isTexelFormat(own) ? "desc" : "the texture's channelDesc",
                  FormatName(isTexelFormat(own) ? *given : own).text);
  const cudaChannelFormatDesc widened = {2 * given->x, 2 * given->y, 2 * given->z, 2 * given->w, given->f};
  if (sameFormat(own, *given) || (own.f == cudaChannelFormatKindFloat && sameFormat(own, widened)))
    return cudaSuccess;
  return refuse(cudaErrorInvalidValue, call, "desc is %s, but the texture's channelDesc is %s", FormatName(*given).text,
                FormatName(own).text);
}

} // namespace detail
} // namespace texmod

#endif
