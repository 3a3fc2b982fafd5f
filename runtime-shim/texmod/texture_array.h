// Any number of textures, chosen at run time and indexed in a kernel. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_TEXTURE_ARRAY_H
#define TEXMOD_TEXTURE_ARRAY_H

#include "texture.h"

#include <new>

namespace texmod {
namespace detail {

/// The objects of an array in one context, and their copy on the device. That copy is never written again:
/// a change makes a new one, so each launch keeps what it was launched with.
struct ObjectTable : PerContext<ObjectTable> {
  Object *host, *device;
  size_t count;

  TEXMOD_API void forget() {
    std::free(host);
    retireMemory(contextId, device, count * sizeof(Object));
    host = device = nullptr;
    count = 0;
  }
};

/// Copies `objects` to new device memory that every stream can read on return. It waits for no kernel.
TEXMOD_API cudaError_t upload(const Object *objects, size_t count, Object *&device) {
  void *memory = nullptr;
  cudaStream_t stream = nullptr;
  cudaError_t error = cudaMalloc(&memory, count * sizeof(Object));
  if (!error && (error = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)) == cudaSuccess) {
    error = cudaMemcpyAsync(memory, objects, count * sizeof(Object), cudaMemcpyHostToDevice, stream);
    if (!error)
      error = cudaStreamSynchronize(stream);
    (void)cudaStreamDestroy(stream);
  }
  if (error) {
    (void)cudaFree(memory);
    return explain(error, "handle", "the objects of %zu textures could not be copied to the device", count);
  }
  device = static_cast<Object *>(memory);
  return cudaSuccess;
}

/// True once this thread's thread_local variables are destroyed, which exit() does before it destroys static ones.
TEXMOD_API bool isThreadEnding() {
  static thread_local bool isEnding;
  struct Watch {
    ~Watch() { isEnding = true; }
  };
  if (!isEnding) {
    static thread_local Watch watch;
    (void)watch;
  }
  return isEnding;
}

/// What TextureArray does whatever the texel type. Each texture has an allocation of its own, so it never moves.
class TextureList {
public:
  TextureList(const TextureList &) = delete;
  TextureList &operator=(const TextureList &) = delete;

  TEXMOD_API size_t size() const { return count; }

  /// Removes every texture. Queued kernels keep theirs; it makes no CUDA call.
  TEXMOD_API void clear() {
    shrink(0);
    std::free(static_cast<void *>(items));
    items = nullptr;
    capacity = 0;
    while (ObjectTable *table = tables) {
      tables = table->next;
      table->forget();
      std::free(table);
    }
  }

protected:
  TEXMOD_API constexpr TextureList() = default;
  TEXMOD_API ~TextureList() {
    if (!isThreadEnding()) // A static array stays whole, for the destructors that run after its own.
      clear();
  }

  TEXMOD_API void shrink(size_t wanted) {
    for (; count > wanted; --count) {
      items[count - 1]->identity.dissolve();
      std::free(items[count - 1]);
    }
  }

  TEXMOD_API bool reserve(size_t wanted) {
    (void)isThreadEnding(); // Starts the watch.
    if (wanted <= capacity)
      return true;
    wanted = wanted > 2 * capacity ? wanted : 2 * capacity;
    auto **larger = allocate<TextureState *>(wanted);
    if (!larger)
      return false;
    for (size_t index = 0; index < count; ++index)
      larger[index] = items[index];
    std::free(static_cast<void *>(items));
    items = larger;
    capacity = wanted;
    return true;
  }

  /// The current objects, in device memory; null if there are none or after an error.
  TEXMOD_API const Object *objects(cudaStream_t stream) const {
    ContextId id = 0;
    if (count == 0 || currentContextId("handle", id))
      return nullptr;
    Object *host = allocate<Object>(count), *device = nullptr;
    ObjectTable *table = nullptr;
    if (host) {
      for (size_t index = 0; index < count; ++index)
        host[index] = items[index]->object(stream);
      Guard guard(lock);
      table = openGraveyard(id) ? entryFor(tables, id) : nullptr;
      if (table && table->count == count && std::memcmp(table->host, host, count * sizeof(Object)) == 0)
        device = table->device;
    }
    if (!table)
      (void)outOfMemory("handle");
    if (!table || device || upload(host, count, device)) {
      std::free(host);
      return device;
    }
    collect(id);
    Guard guard(lock);
    table->forget();
    table->host = host;
    table->device = device;
    table->count = count;
    return device;
  }

  TextureState **items = nullptr;
  size_t count = 0;

private:
  size_t capacity = 0;
  mutable Lock lock = {}; ///< Guards `tables`.
  mutable ObjectTable *tables = nullptr;
};

} // namespace detail

/// It owns its textures and cannot be copied. Threads may bind and launch at once, but not during resize or clear.
template <class T, int Dim = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
class TextureArray : public detail::TextureList {
public:
  using Element = Texture<T, Dim, Mode>;
  using Handle = HandleArray<T, Dim, Mode>;

  TEXMOD_API constexpr TextureArray() = default;
  TEXMOD_API explicit TextureArray(size_t n) { (void)resize(n); }
  TEXMOD_API ~TextureArray() = default;

  /// The first `n` textures keep their addresses, fields and bindings; new ones are unbound.
  TEXMOD_API cudaError_t resize(size_t n) {
    shrink(n);
    if (reserve(n))
      while (Element *memory = count < n ? detail::allocate<Element>() : nullptr)
        items[count++] = ::new (static_cast<void *>(memory)) Element;
    return count == n ? cudaSuccess : detail::outOfMemory("resize");
  }

  /// An index past the end gives a texture that every bind refuses.
  TEXMOD_API Element &operator[](size_t index) { return at(index); }
  TEXMOD_API const Element &operator[](size_t index) const { return at(index); }

  /// What a kernel launched on `stream` indexes: every binding and sampler as it is now. Take it anew for each launch.
  TEXMOD_API Handle handle(cudaStream_t stream = nullptr) const {
    const detail::Object *table = objects(stream);
    return Handle{table, table ? count : 0};
  }

private:
  TEXMOD_API Element &at(size_t index) const {
    if (index < count)
      return *static_cast<Element *>(items[index]);
    static Element original, copy(original);
    return copy;
  }
};

} // namespace texmod

#endif
