// The textures of a TextureArray, and the tables of their objects that kernels index. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_TEXTURE_LIST_H
#define TEXMOD_TEXTURE_LIST_H

#include "../texture_array.h"
#include "references.h"

namespace texmod {
namespace detail {

/// The objects of an array in one context, and their copy on the device. That copy is never written again:
/// a change makes a new one, so each launch keeps what it was launched with.
struct ObjectTable {
  ObjectTable *next;
  Origin origin;
  Object *host, *device;
  size_t count;
};

struct ObjectTables {
  Lock guard;
  ObjectTable *list;
};

TEXMOD_API void empty(ObjectTable &table) {
  free(table.host);
  if (table.device)
    retire(table.origin, Retired::Memory, 0, table.device, table.count * sizeof(Object));
}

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

TEXMOD_API TextureList::~TextureList() {
  if (!isThreadEnding()) // A static array stays whole, for the destructors that run after its own.
    clear();
}

TEXMOD_API void TextureList::clear() {
  (void)resize(0, nullptr);
  free(static_cast<void *>(items));
  while (ObjectTable *table = tables ? tables->list : nullptr) {
    tables->list = table->next;
    empty(*table);
    free(table);
  }
  free(tables);
  items = nullptr;
  tables = nullptr;
  capacity = 0;
}

TEXMOD_API cudaError_t TextureList::resize(size_t wanted, TextureState *(*construct)(void *)) {
  (void)isThreadEnding(); // Starts the watch.
  for (; count > wanted; --count) {
    items[count - 1]->identity.dissolve();
    free(items[count - 1]);
  }
  if (wanted > capacity) {
    const size_t room = wanted > 2 * capacity ? wanted : 2 * capacity;
    tables = tables ? tables : static_cast<ObjectTables *>(calloc(1, sizeof *tables));
    auto **larger = static_cast<TextureState **>(tables ? calloc(room, sizeof(void *)) : nullptr);
    if (!larger)
      return outOfMemory("resize");
    for (size_t index = 0; index < count; ++index)
      larger[index] = items[index];
    free(static_cast<void *>(items));
    items = larger;
    capacity = room;
  }
  while (void *memory = count < wanted ? malloc(sizeof(TextureState)) : nullptr) // A Texture adds no member.
    items[count++] = construct(memory);
  return count == wanted ? cudaSuccess : outOfMemory("resize");
}

TEXMOD_API const cudaTextureObject_t *TextureList::objects(cudaStream_t stream) const {
  ContextId id = 0;
  if (count == 0 || currentContextId("handle", id))
    return nullptr;
  Context *const context = currentContext(id);
  Object *const host = static_cast<Object *>(calloc(count, sizeof(Object))), *device = nullptr;
  for (size_t index = 0; host && index < count; ++index)
    host[index] = items[index]->object(stream);

  tables->guard.lock();
  ObjectTable **link = &tables->list;
  while (*link && (*link)->origin.context != context)
    link = &(*link)->next;
  if (!*link && context && (*link = static_cast<ObjectTable *>(calloc(1, sizeof(ObjectTable)))) != nullptr)
    (*link)->origin.context = context;
  ObjectTable *const table = host ? *link : nullptr;
  if (table && table->origin.id == id && table->count == count && !memcmp(table->host, host, count * sizeof(Object)))
    device = table->device;
  tables->guard.unlock();

  if (!table)
    (void)outOfMemory("handle");
  if (!table || device || upload(host, count, device)) {
    free(host);
    return device;
  }
  collect(*context);
  tables->guard.lock();
  empty(*table);
  *table = ObjectTable{table->next, {context, id}, host, device, count};
  tables->guard.unlock();
  return device;
}

} // namespace detail
} // namespace texmod

#endif
