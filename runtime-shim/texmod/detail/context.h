// What is kept for each device: objects and memory that wait to be destroyed. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_CONTEXT_H
#define TEXMOD_CONTEXT_H

#include "driver.h"
#include "support.h"

namespace texmod {
namespace detail {

/// A cudaTextureObject_t or a cudaSurfaceObject_t.
using Object = unsigned long long;

/// Something that nothing binds any more, but that a queued kernel may still read.
struct Retired {
  Retired *next;
  enum Kind { Texture, Surface, Memory } kind;
  Object object;
  void *memory;
};

/// A batch is 1024 objects, or 64 MiB of memory.
enum : size_t { RetiredBatch = 1024, BytesPerObject = 64 << 10 };

/// One context of the driver. A reset keeps its handle and changes its id, so the same Context serves on.
struct Context {
  Context *next;
  void *handle;
  Lock guard; ///< For the rest.
  ContextId id;
  /// What is retired stays for a second batch, so that a thread which has just taken an object can launch with it.
  Retired *young, *old;
  size_t youngWeight;
};

/// Where something on a device was made. It is gone once the context has another id.
struct Origin {
  Context *context;
  ContextId id;
};

struct Contexts {
  Lock guard;
  Context *list;
};

TEXMOD_PROCESS_WIDE Contexts &contexts1() {
  static Contexts all;
  return all;
}

TEXMOD_API void release(Retired *list, bool destroy) {
  while (Retired *item = list) {
    if (destroy)
      (void)(item->kind == Retired::Texture   ? cudaDestroyTextureObject(item->object)
             : item->kind == Retired::Surface ? cudaDestroySurfaceObject(item->object)
                                              : cudaFree(item->memory));
    list = item->next;
    free(item);
  }
}

/// The current context, whose id is `id`. Null if memory runs out.
TEXMOD_API Context *currentContext(ContextId id) {
  void *handle = nullptr;
  driver()->getContext(&handle);
  Contexts &all = contexts1();
  all.guard.lock();
  Context *context = all.list;
  while (context && context->handle != handle)
    context = context->next;
  if (!context && (context = static_cast<Context *>(calloc(1, sizeof *context))) != nullptr) {
    context->next = all.list;
    context->handle = handle;
    all.list = context;
  }
  all.guard.unlock();
  if (!context)
    return nullptr;
  context->guard.lock();
  if (context->id != id) {
    release(context->young, false);
    release(context->old, false);
    context->young = context->old = nullptr;
    context->youngWeight = 0;
    context->id = id;
  }
  context->guard.unlock();
  return context;
}

/// Makes no CUDA call, so it works from any context. What a reset has already destroyed is dropped.
TEXMOD_API void retire(const Origin &origin, Retired::Kind kind, Object object, void *memory, size_t bytes) {
  Context &context = *origin.context;
  context.guard.lock();
  if (auto *item = static_cast<Retired *>(context.id == origin.id ? malloc(sizeof(Retired)) : nullptr)) {
    *item = Retired{context.young, kind, object, memory};
    context.young = item;
    context.youngWeight += 1 + bytes / BytesPerObject;
  }
  context.guard.unlock();
}

/// Destroys a batch of `context`, the current one, after one wait, if one is due. Call it with no lock held.
TEXMOD_API void collect(Context &context) {
  Retired *due = nullptr;
  context.guard.lock();
  if (context.youngWeight >= RetiredBatch) {
    due = context.old;
    context.old = context.young;
    context.young = nullptr;
    context.youngWeight = 0;
  }
  context.guard.unlock();
  if (due)
    release(due, cudaDeviceSynchronize() == cudaSuccess);
}

} // namespace detail
} // namespace texmod

#endif
