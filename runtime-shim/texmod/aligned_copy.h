// Aligned copies of memory that the texture unit cannot read where it is. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_ALIGNED_COPY_H
#define TEXMOD_ALIGNED_COPY_H

#include "retired.h"

namespace texmod {
namespace detail {

/// The rows to copy; linear memory is one row. `start` is null if the binding needs no copy.
struct Source {
  const char *start;
  size_t rowBytes, rows, pitch, copyPitch;
};

/// Each stream has its own copy, so the stream's order keeps a refresh away from the kernels that read it.
struct Copy {
  Copy *next;
  unsigned long long streamId;
  void *memory;
  size_t bytes;
};

/// A binding keeps copies for this many streams, and keeps those up to this size when it is unbound.
enum : size_t { MaxCopies = 16, KeptCopyBytes = 16 << 20 };

TEXMOD_API void retireCopies(ContextId contextId, Copy *&list) {
  while (Copy *copy = list) {
    list = copy->next;
    retireMemory(contextId, copy->memory, copy->bytes);
    std::free(copy);
  }
}

/// Puts a copy for `stream` of at least `bytes` at the head of `list`, which runs from most to least recently used.
TEXMOD_API cudaError_t reserveCopy(ContextId contextId, Copy *&list, cudaStream_t stream, size_t bytes) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  stream = stream ? stream : cudaStreamPerThread;
#endif
  unsigned long long streamId = 0; // One handle can stand for several streams; an id cannot.
  if (driver()->streamId(stream ? stream : cudaStreamLegacy, &streamId) != 0)
    return refuse(cudaErrorInvalidResourceHandle, "object", "stream %p cannot be used", static_cast<void *>(stream));
  Copy **link = &list;
  for (size_t count = 1; *link && (*link)->streamId != streamId && count < MaxCopies; ++count)
    link = &(*link)->next;
  Copy *copy = *link;
  if (copy)
    *link = copy->next;
  else if ((copy = allocate<Copy>()) == nullptr)
    return outOfMemory("object");
  copy->next = list;
  list = copy;
  if (copy->streamId == streamId && copy->bytes >= bytes)
    return cudaSuccess;
  retireMemory(contextId, copy->memory, copy->bytes);
  *copy = Copy{copy->next, streamId, nullptr, 0};
  if (cudaError_t error = cudaMalloc(&copy->memory, bytes))
    return explain(error, "object", "there is no room for an aligned copy of %zu bytes", bytes);
  copy->bytes = bytes;
  return cudaSuccess;
}

/// Takes the copies that are too large to keep out of `list`.
TEXMOD_API Copy *takeLargeCopies(Copy *&list) {
  Copy *taken = nullptr;
  for (Copy **link = &list; Copy *copy = *link;) {
    if (copy->bytes <= KeptCopyBytes) {
      link = &copy->next;
      continue;
    }
    *link = copy->next;
    copy->next = taken;
    taken = copy;
  }
  return taken;
}

/// Waits for the device, if there is anything to free. Call it with no lock held.
TEXMOD_API void freeCopies(Copy *list) {
  const bool isIdle = list && cudaDeviceSynchronize() == cudaSuccess;
  while (Copy *copy = list) {
    list = copy->next;
    if (isIdle)
      (void)cudaFree(copy->memory);
    std::free(copy);
  }
}

/// Queues the copy of `source` to `memory`, as far as the source is allocated now: it may have been freed.
TEXMOD_API cudaError_t refresh(const Source &source, char *memory, cudaStream_t stream) {
  const size_t available = bytesAllocatedFrom(source.start);
  size_t whole = available < source.rowBytes ? 0 : (available - source.rowBytes) / source.pitch + 1;
  whole = whole < source.rows ? whole : source.rows;
  cudaError_t error = cudaSuccess;
  if (whole == 1)
    error = cudaMemcpyAsync(memory, source.start, source.rowBytes, cudaMemcpyDefault, stream);
  else if (whole > 1)
    error = cudaMemcpy2DAsync(memory, source.copyPitch, source.start, source.pitch, source.rowBytes, whole,
                              cudaMemcpyDefault, stream);
  const size_t done = whole * source.pitch;
  if (!error && whole < source.rows && done < available)
    error = cudaMemcpyAsync(memory + whole * source.copyPitch, source.start + done, available - done, cudaMemcpyDefault,
                            stream);
  return error ? explain(error, "object", "the aligned copy could not be refreshed") : error;
}

} // namespace detail
} // namespace texmod

#endif
