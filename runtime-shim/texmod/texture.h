// The host side of a reference: Texture for texture<>, Surface for surface<>.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_TEXTURE_H
#define TEXMOD_TEXTURE_H

#include "binding.h"
#include "handle.h"

namespace texmod {
namespace detail {
TEXMOD_API void fieldChanged(const void *field);
} // namespace detail

/// A sampler field. It reads and writes as a T; a write also reaches the texture's slot, if it has one.
template <class T> class Field {
public:
  TEXMOD_API Field() = default;
  Field(const Field &) = default;
  TEXMOD_API operator T() const { return value; }
  TEXMOD_API Field &operator=(T next) {
    if (!detail::sameBytes(value, next)) {
      value = next;
      detail::fieldChanged(this);
    }
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  TEXMOD_API Field &operator=(const Field &other) {
    *this = other.value;
    return *this;
  }
  TEXMOD_API Field &operator+=(T other) { return *this = value + other; }
  TEXMOD_API Field &operator-=(T other) { return *this = value - other; }
  TEXMOD_API Field &operator*=(T other) { return *this = value * other; }
  TEXMOD_API Field &operator/=(T other) { return *this = value / other; }
  TEXMOD_API Field &operator&=(T other) { return *this = value & other; }
  TEXMOD_API Field &operator|=(T other) { return *this = value | other; }
  TEXMOD_API Field &operator^=(T other) { return *this = value ^ other; }

  /// The plain value, for printf, templates and pointers. A write through it does not reach a slot.
  TEXMOD_API T &raw() { return value; }
  TEXMOD_API const T &raw() const { return value; }

private:
  T value = T();
};

/// Replaces textureReference. As in CUDA 11, a copy has the fields but cannot be bound.
struct TextureState {
  Field<int> normalized;
  Field<cudaTextureFilterMode> filterMode;
  Field<cudaTextureAddressMode> addressMode[3];
  cudaChannelFormatDesc channelDesc = cudaChannelFormatDesc();
  Field<int> sRGB;
  Field<unsigned> maxAnisotropy;
  Field<cudaTextureFilterMode> mipmapFilterMode;
  Field<float> mipmapLevelBias;
  Field<float> minMipmapLevelClamp;
  Field<float> maxMipmapLevelClamp;
  Field<int> disableTrilinearOptimization;
  detail::Identity identity;

  TEXMOD_API TextureState() = default;

  /// The object for a launch on the current device, with the sampler fields as they are now; 0 if unbound.
  /// The texture owns it. Take it anew for each launch. An aligned copy is refreshed on `stream`, the launch's.
  TEXMOD_API cudaTextureObject_t object(cudaStream_t stream = nullptr) const {
    detail::Record *record = identity.of(this);
    return record ? detail::resample(*record, sampler(record->readMode, record->axes), stream) : 0;
  }

  /// On the slot route, leaves the error that CUDA 11 gave a launch whose sampler does not suit the texels.
  TEXMOD_API void checkSampler() const { (void)object(); }

  TEXMOD_API cudaTextureDesc sampler(cudaTextureReadMode readMode, int axes = 3) const {
    cudaTextureDesc desc;
    detail::zero(desc);
    // CUDA 11 left the other axes at zero, which is wrap. A border there would darken a filtered 1D texture.
    for (int axis = 0; axis < axes; ++axis)
      desc.addressMode[axis] = addressMode[axis];
    desc.filterMode = filterMode;
    desc.readMode = readMode;
    desc.sRGB = sRGB;
    desc.normalizedCoords = normalized != 0;
    desc.maxAnisotropy = maxAnisotropy;
    desc.mipmapFilterMode = mipmapFilterMode;
    desc.mipmapLevelBias = mipmapLevelBias;
    desc.minMipmapLevelClamp = minMipmapLevelClamp;
    desc.maxMipmapLevelClamp = maxMipmapLevelClamp;
    desc.disableTrilinearOptimization = disableTrilinearOptimization;
    return desc;
  }
};

/// Replaces texture<T, Dim, Mode>.
template <class T, int Dim = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct Texture : TextureState {
  using Handle = texmod::Handle<T, Dim, Mode>;

  TEXMOD_API Texture(int norm = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                     cudaTextureAddressMode address = cudaAddressModeClamp,
                     cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    construct(nullptr, norm, filter, address, desc);
  }

  /// A texture that keeps the `__constant__` variable `slot` up to date, for device code to read.
  TEXMOD_API explicit Texture(const Handle &slot, int norm = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                              cudaTextureAddressMode address = cudaAddressModeClamp,
                              cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    construct(&slot, norm, filter, address, desc);
  }

  /// object(), with its type.
  TEXMOD_API Handle handle(cudaStream_t stream = nullptr) const { return Handle{object(stream)}; }

private:
  TEXMOD_API void construct(const void *slot, int norm, cudaTextureFilterMode filter, cudaTextureAddressMode address,
                            const cudaChannelFormatDesc &desc) {
    normalized.raw() = norm;
    filterMode.raw() = filter;
    for (Field<cudaTextureAddressMode> &axis : addressMode)
      axis.raw() = address;
    channelDesc = desc;
    identity.establish(this, false, Mode, Dim, slot);
  }
};

/// Replaces surfaceReference.
struct SurfaceState {
  cudaChannelFormatDesc channelDesc = cudaChannelFormatDesc();
  detail::Identity identity;

  TEXMOD_API SurfaceState() = default;

  /// The object for a launch on the current device; 0 if unbound. The surface owns it.
  TEXMOD_API cudaSurfaceObject_t object() const {
    detail::Record *record = identity.of(this);
    cudaTextureDesc none;
    detail::zero(none);
    return record ? detail::resample(*record, none) : 0;
  }
};

/// Replaces surface<T, Dim>.
template <class T, int Dim = cudaSurfaceType1D> struct Surface : SurfaceState {
  using Handle = SurfaceHandle<T, Dim>;

  TEXMOD_API Surface(cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    channelDesc = desc;
    identity.establish(this, true, cudaReadModeElementType, Dim, nullptr);
  }

  /// A surface that keeps the `__constant__` variable `slot` up to date.
  TEXMOD_API explicit Surface(const Handle &slot, cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    channelDesc = desc;
    identity.establish(this, true, cudaReadModeElementType, Dim, &slot);
  }

  TEXMOD_API Handle handle() const { return Handle{object()}; }
};

namespace detail {
// A field finds its texture by address, so that it stays as small as its value and a copy of it is harmless.
TEXMOD_API void fieldChanged(const void *field) {
  Record *record = nullptr;
  {
    Guard guard(registry1().lock);
    record = registry1().withSlots;
  }
  for (; record; record = record->nextWithSlot)
    if (reinterpret_cast<size_t>(field) - reinterpret_cast<size_t>(record->address) < sizeof(TextureState) &&
        record->slot)
      return resampleEverywhere(
          *record, static_cast<const TextureState *>(record->address)->sampler(record->readMode, record->axes));
}
} // namespace detail

} // namespace texmod

#endif
