// Corrected binds: aligned copies of memory that the texture unit cannot read where it is.
// SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_ALIGNED_COPY_H
#define TEXMOD_ALIGNED_COPY_H

#include "memory.h"

namespace texmod {
namespace detail {

/// Puts a copy for `stream` of at least `bytes` first among those of `binding`.
TEXMOD_API cudaError_t reserveCopy(Binding &binding, cudaStream_t stream, size_t bytes) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  stream = stream ? stream : cudaStreamPerThread;
#endif
  unsigned long long streamId = 0; // One handle can stand for several streams; an id cannot.
  if (driver()->streamId(stream ? stream : cudaStreamLegacy, &streamId) != 0)
    return refuse(cudaErrorInvalidResourceHandle, "object", "stream %p cannot be used", static_cast<void *>(stream));
  Copy *const copies = binding.copies;
  size_t index = 0;
  while (index + 1 < MaxCopies && copies[index].streamId != streamId)
    ++index;
  const Copy found = copies[index];
  memmove(copies + 1, copies, index * sizeof(Copy));
  copies[0] = found;
  if (found.streamId == streamId && found.bytes >= bytes)
    return cudaSuccess;
  evict(binding, copies[0]);
  void *memory = nullptr;
  if (cudaError_t error = cudaMalloc(&memory, bytes))
    return explain(error, "object", "there is no room for an aligned copy of %zu bytes", bytes);
  copies[0] = Copy{streamId, memory, bytes};
  return cudaSuccess;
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

TEXMOD_API Object objectOverCopy(Record &record, Binding &locked, const cudaTextureDesc &sampler, cudaStream_t stream) {
  const Source source = locked.target.source;
  if (cudaError_t error = reserveCopy(locked, stream, source.rows * source.copyPitch)) {
    (void)unlockBinding("object", record, locked, error);
    return 0;
  }
  void *const copy = locked.copies[0].memory;
  cudaResourceDesc &resource = locked.target.resource;
  (resource.resType == cudaResourceTypeLinear ? resource.res.linear.devPtr : resource.res.pitch2D.devPtr) = copy;
  locked.current = nullptr;
  const Object object = takeObject(record, locked, sampler);
  return object && refresh(source, static_cast<char *>(copy), stream) ? 0 : object;
}

/// The Corrector.
TEXMOD_API cudaError_t readCopy(const char *call, Record &record, Target &target) {
  auto &linear = target.resource.res.linear;
  auto &rows = target.resource.res.pitch2D;
  const size_t bytesPast = target.offset;
  if (record.slot)
    return refuse(cudaErrorInvalidValue, call,
                  "%s is %zu bytes%s, which takes an aligned copy at each launch, and a texture with a slot sees no "
                  "launch; align the memory, or pass handle() to the kernel",
                  bytesPast ? "devPtr" : "pitch", bytesPast ? bytesPast : rows.pitchInBytes,
                  bytesPast ? " past a multiple of textureAlignment" : "");
  target.offset = 0;
  if (target.resource.resType == cudaResourceTypePitch2D) {
    const size_t bytes = rows.width * texelBytes(rows.desc);
    target.source = {
        static_cast<char *>(rows.devPtr) + bytesPast, bytes, rows.height, rows.pitchInBytes, 0, objectOverCopy};
    rows.pitchInBytes = bytes;
    return cudaSuccess;
  }
  const size_t size = linear.sizeInBytes -= bytesPast, oneTexel = texelBytes(linear.desc);
  if (size > maxLinearTexels(linear.desc) * oneTexel) { // The runtime would not see it before the launch.
    (void)detach(call, record);
    return refuseSize(call, size, linear.desc);
  }
  const size_t bytes = size < oneTexel ? oneTexel : size; // Texel 0 can always be read.
  target.source = {static_cast<char *>(linear.devPtr) + bytesPast, bytes, 1, bytes, bytes, objectOverCopy};
  return cudaSuccess;
}

} // namespace detail

TEXMOD_API cudaError_t calls::bindTextureAligned(size_t *offset, const TextureState *texref, const void *devPtr,
                                                 const cudaChannelFormatDesc *desc, size_t size) {
  return detail::bindLinear(detail::readCopy, "bindTextureAligned", offset, texref, devPtr, desc, size);
}

TEXMOD_API cudaError_t calls::bindTexture2DAligned(size_t *offset, const TextureState *texref, const void *devPtr,
                                                   const cudaChannelFormatDesc *desc, size_t width, size_t height,
                                                   size_t pitch) {
  return detail::bindRows(detail::readCopy, "bindTexture2DAligned", offset, texref, devPtr, desc, width, height, pitch);
}

} // namespace texmod

#endif
