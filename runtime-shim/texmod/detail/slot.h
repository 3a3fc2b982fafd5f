// Keeping a `__constant__` handle up to date. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_SLOT_H
#define TEXMOD_SLOT_H

#include "../texture.h"
#include "binding.h"

namespace texmod {
namespace detail {

TEXMOD_API cudaError_t publish(const char *call, Record &record, Binding &binding) {
  record.guard.lock();
  Object sent = binding.current ? binding.current->object : 0;
  const bool isCurrent = binding.sent == sent && binding.landed == sent;
  record.guard.unlock();
  if (isCurrent)
    return cudaSuccess;
  cudaError_t error = cudaDeviceSynchronize(); // Queued kernels keep the binding they were launched with.
  if (!error) {
    record.guard.lock();
    sent = binding.sent = binding.current ? binding.current->object : 0;
    binding.landed = ~sent;
    error = cudaMemcpyToSymbolAsync(record.slot, &sent, sizeof sent, 0, cudaMemcpyHostToDevice, cudaStreamLegacy);
    record.guard.unlock();
  }
  if (!error)
    error = cudaStreamSynchronize(cudaStreamLegacy); // A non-blocking stream would not wait for the copy.
  if (error)
    return explain(error, call, "the handle could not be copied to its slot");
  record.guard.lock();
  if (binding.sent == sent)
    binding.landed = sent;
  record.guard.unlock();
  return cudaSuccess;
}

TEXMOD_API void resampleEverywhere(Record &record) {
  record.guard.lock();
  for (Binding *binding = record.bindings; binding; binding = binding->next) {
    void *const handle = binding->origin.context->handle, *callers = nullptr;
    ContextId id = 0;
    if (!binding->isBound || driver()->contextId(handle, &id) != 0 || id != binding->origin.id ||
        driver()->getContext(&callers) != 0)
      continue;
    record.guard.unlock();
    driver()->setContext(handle);
    {
      Quietly quietly; // One field of several may be written; only a launch can tell that the whole is wrong.
      static_cast<const TextureState *>(record.address)->checkSampler();
    }
    driver()->setContext(callers);
    record.guard.lock();
  }
  record.guard.unlock();
}

TEXMOD_API void Identity::giveSlot(const void *slot) {
  static const SlotCalls calls = {publish, resampleEverywhere};
  if (!record)
    return;
  record->slot = slot;
  record->slotCalls = &calls;
  if (record->isSurface || record->isListed)
    return;
  Registry &registry = registry1();
  registry.guard.lock();
  record->isListed = true;
  record->nextWithSlot = registry.withSlots;
  registry.withSlots = record;
  registry.guard.unlock();
}

// A field finds its texture by address, so that it stays as small as its value and a copy of it is harmless.
TEXMOD_API void writeField(void *field, const void *value, size_t bytes) {
  if (memcmp(field, value, bytes) == 0)
    return;
  memcpy(field, value, bytes);
  Registry &registry = registry1();
  registry.guard.lock();
  Record *record = registry.withSlots;
  registry.guard.unlock();
  for (; record; record = record->nextWithSlot)
    if (reinterpret_cast<size_t>(field) - reinterpret_cast<size_t>(record->address) < sizeof(TextureState) &&
        record->slot)
      return record->slotCalls->resample(*record);
}

} // namespace detail
} // namespace texmod

#endif
