// The host side of a reference: Texture for texture<>, Surface for surface<>. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_TEXTURE_H
#define TEXMOD_TEXTURE_H

#include "api.h"
#include "handle.h"

namespace texmod {
namespace detail {

struct Record;

/// A reference's hold on its record. Assigning to a reference changes its fields, never its identity.
class Identity {
public:
  Identity() = default;
  Identity(const Identity &) = default;
  TEXMOD_INLINE Identity &operator=(const Identity &) { return *this; } // NOLINT(bugprone-unhandled-self-assignment)

  /// Null if memory runs out.
  TEXMOD_API Record *establish(const void *reference, bool isSurface);
  TEXMOD_API void giveSlot(const void *slot);
  /// Retires what the reference holds in every context, before its memory is freed. It makes no CUDA call.
  TEXMOD_API void dissolve();
  /// Null if `reference` is a copy.
  TEXMOD_INLINE Record *of(const void *reference) const { return reference == owner ? record : nullptr; }

private:
  const void *owner;
  Record *record;
};

TEXMOD_API void writeField(void *field, const void *value, size_t bytes);

} // namespace detail

/// A sampler field. It reads and writes as a T; a write also reaches the texture's slot, if it has one.
template <class T> class Field {
public:
  Field() = default;
  Field(const Field &) = default;
  TEXMOD_INLINE operator T() const { return value; }
  TEXMOD_INLINE Field &operator=(T next) {
    detail::writeField(&value, &next, sizeof value);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  TEXMOD_INLINE Field &operator=(const Field &other) {
    *this = other.value;
    return *this;
  }
  TEXMOD_INLINE Field &operator+=(T other) { return *this = value + other; }
  TEXMOD_INLINE Field &operator-=(T other) { return *this = value - other; }
  TEXMOD_INLINE Field &operator*=(T other) { return *this = value * other; }
  TEXMOD_INLINE Field &operator/=(T other) { return *this = value / other; }
  TEXMOD_INLINE Field &operator&=(T other) { return *this = value & other; }
  TEXMOD_INLINE Field &operator|=(T other) { return *this = value | other; }
  TEXMOD_INLINE Field &operator^=(T other) { return *this = value ^ other; }

  /// The plain value, for printf, templates and pointers. A write through it does not reach a slot.
  TEXMOD_INLINE T &raw() { return value; }
  TEXMOD_INLINE const T &raw() const { return value; }

private:
  friend struct TextureState;
  T value;
};

/// Replaces textureReference. As in CUDA 11, a copy has the fields but cannot be bound.
struct TextureState {
  Field<int> normalized = {};
  Field<cudaTextureFilterMode> filterMode = {};
  Field<cudaTextureAddressMode> addressMode[3] = {};
  cudaChannelFormatDesc channelDesc = {};
  Field<int> sRGB = {};
  Field<unsigned> maxAnisotropy = {};
  Field<cudaTextureFilterMode> mipmapFilterMode = {};
  Field<float> mipmapLevelBias = {};
  Field<float> minMipmapLevelClamp = {};
  Field<float> maxMipmapLevelClamp = {};
  Field<int> disableTrilinearOptimization = {};
  detail::Identity identity = {};

  TEXMOD_INLINE TextureState() = default;

  /// The object for a launch on the current device, with the sampler fields as they are now; 0 if unbound.
  /// The texture owns it. Take it anew for each launch. An aligned copy is refreshed on `stream`, the launch's.
  TEXMOD_API cudaTextureObject_t object(cudaStream_t stream = nullptr) const;

  /// On the slot route, leaves the error that CUDA 11 gave a launch whose sampler does not suit the texels.
  TEXMOD_INLINE void checkSampler() const { (void)object(); }

  /// The fields, for an object whose shape has `axes` address modes.
  TEXMOD_API cudaTextureDesc sampler(cudaTextureReadMode readMode, int axes = 3) const;

protected:
  TEXMOD_API TextureState(int shape, cudaTextureReadMode readMode, int norm, cudaTextureFilterMode filter,
                          cudaTextureAddressMode address, const cudaChannelFormatDesc &desc);
};

/// Replaces texture<T, Dim, Mode>.
template <class T, int Dim = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct Texture : TextureState {
  using Handle = texmod::Handle<T, Dim, Mode>;

  TEXMOD_INLINE Texture(int norm = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                        cudaTextureAddressMode address = cudaAddressModeClamp,
                        cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>())
      : TextureState(Dim, Mode, norm, filter, address, desc) {}

  /// A texture that keeps the `__constant__` variable `slot` up to date, for device code to read.
  TEXMOD_INLINE explicit Texture(const Handle &slot, int norm = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                                 cudaTextureAddressMode address = cudaAddressModeClamp,
                                 cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>())
      : TextureState(Dim, Mode, norm, filter, address, desc) {
    identity.giveSlot(&slot);
  }

  /// object(), with its type.
  TEXMOD_INLINE Handle handle(cudaStream_t stream = nullptr) const { return Handle{object(stream)}; }
};

/// Replaces surfaceReference.
struct SurfaceState {
  cudaChannelFormatDesc channelDesc = {};
  detail::Identity identity = {};

  TEXMOD_INLINE SurfaceState() = default;

  /// The object for a launch on the current device; 0 if unbound. The surface owns it.
  TEXMOD_API cudaSurfaceObject_t object() const;
};

/// Replaces surface<T, Dim>.
template <class T, int Dim = cudaSurfaceType1D> struct Surface : SurfaceState {
  using Handle = SurfaceHandle<T, Dim>;

  TEXMOD_INLINE Surface(cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
    channelDesc = desc;
    identity.establish(this, true);
  }

  /// A surface that keeps the `__constant__` variable `slot` up to date.
  TEXMOD_INLINE explicit Surface(const Handle &slot, cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>())
      : Surface(desc) {
    identity.giveSlot(&slot);
  }

  TEXMOD_INLINE Handle handle() const { return Handle{object()}; }
};

} // namespace texmod

#endif
