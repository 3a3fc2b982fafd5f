// The driver calls whose arguments CUDA 12 and 13 changed, in their old form, for C and C++ and for every toolkit.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_DRIVER_CALLS_H
#define TEXMOD_DRIVER_CALLS_H

#include <cuda.h>

#if CUDA_VERSION >= 13000
static __inline CUmemLocation texmod_driverLocation(CUdevice device) {
  CUmemLocation location = {device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE, device};
  return location;
}
#define TEXMOD_LOCATION(device) texmod_driverLocation(device)
#define TEXMOD_ADDED 0, // An argument that only CUDA 13 has: parameters, flags, or the data of edges.
#else
#define TEXMOD_LOCATION(device) device
#define TEXMOD_ADDED
#endif

static __inline CUresult texmod_cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, TEXMOD_ADDED flags, device);
}

static __inline CUresult texmod_cuMemPrefetchAsync(CUdeviceptr memory, size_t size, CUdevice device, CUstream stream) {
  return cuMemPrefetchAsync(memory, size, TEXMOD_LOCATION(device), TEXMOD_ADDED stream);
}
static __inline CUresult texmod_cuMemAdvise(CUdeviceptr memory, size_t size, CUmem_advise advice, CUdevice device) {
  return cuMemAdvise(memory, size, advice, TEXMOD_LOCATION(device));
}

static __inline CUresult texmod_cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                                       size_t count) {
  return cuGraphAddDependencies(graph, from, to, TEXMOD_ADDED count);
}
static __inline CUresult texmod_cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                                          size_t count) {
  return cuGraphRemoveDependencies(graph, from, to, TEXMOD_ADDED count);
}
static __inline CUresult texmod_cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count) {
  return cuGraphGetEdges(graph, from, to, TEXMOD_ADDED count);
}
static __inline CUresult texmod_cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return cuGraphNodeGetDependencies(node, nodes, TEXMOD_ADDED count);
}
static __inline CUresult texmod_cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return cuGraphNodeGetDependentNodes(node, nodes, TEXMOD_ADDED count);
}
static __inline CUresult texmod_cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *nodes, size_t count,
                                                                  unsigned flags) {
  return cuStreamUpdateCaptureDependencies(stream, nodes, TEXMOD_ADDED count, flags);
}

static __inline CUresult texmod_cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id) {
#if CUDA_VERSION >= 12000
  return cuStreamGetCaptureInfo(stream, status, id, 0, 0, TEXMOD_ADDED 0);
#else
  return cuStreamGetCaptureInfo(stream, status, id);
#endif
}
static __inline CUresult texmod_cuGetProcAddress(const char *symbol, void **function, int version, cuuint64_t flags) {
#if CUDA_VERSION >= 12000
  // The new call succeeds without a function, where the old one failed.
  const CUresult result = cuGetProcAddress(symbol, function, version, flags, 0);
  return result == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : result;
#else
  return cuGetProcAddress(symbol, function, version, flags);
#endif
}

#undef TEXMOD_ADDED
#undef TEXMOD_LOCATION

#endif
