// RUN: %python %project/test/support/misuse.py findings %t.findings %s
// RUN: %migrate --repair=all | FileCheck %s
// RUN: %migrate | FileCheck %s
// CHECK: warning: view depth is 'Depth' (1), but a view of an array without depth must have depth 0
// CHECK: === main.cu
#include <cstring>
static cudaTextureObject_t over(cudaArray_t array, const cudaResourceViewDesc *view) {
  cudaResourceDesc resource;
  std::memset(&resource, 0, sizeof(resource));
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampler{};
  cudaTextureObject_t object;
  cudaCreateTextureObject(&object, &resource, &sampler, view);
  return object;
}
template <class Block> static cudaArray_t blocks(int w, int h, int d) {
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<Block>();
  cudaMalloc3DArray(&array, &format, make_cudaExtent(w, h, d));
  return array;
}
constexpr size_t Depth = 1;
void depth(size_t w, size_t h) {
  const cudaResourceViewDesc view = {cudaResViewFormatUnsignedBlockCompressed7, 4 * w, 4 * h, Depth}; // expect: texmod-resource-view
// CHECK: 4 * w, 4 * h, 0};
  over(blocks<uint4>(w, h, 0), &view);
}
void chained(size_t w) {
  cudaResourceViewDesc view = {cudaResViewFormatUnsignedInt4, w};
  view.height = view.depth = 1; // expect: texmod-resource-view
// CHECK: view.height = view.depth = 1;
  over(blocks<uint4>(w, 1, 0), &view);
}
void measures(int w, int h) {
  cudaResourceViewDesc view = {};
  view.format = cudaResViewFormatUnsignedBlockCompressed1; // expect: texmod-resource-view
  view.width = w; // expect: texmod-resource-view
  view.height = h * 4;
  over(blocks<uint4>(w, h, 0), &view);
}
void volume(cudaTextureObject_t *result) {
  cudaResourceDesc resource = {};
  resource.res.array.array = blocks<uint4>(2, 2, 6);
  cudaResourceViewDesc view = {cudaResViewFormatUnsignedBlockCompressed7, 8, 8};
  view.depth = 24; // expect: texmod-resource-view
  cudaTextureDesc sampler = {};
  sampler.readMode = cudaReadModeNormalizedFloat; // expect: texmod-resource-view
  cudaCreateTextureObject(result, &resource, &sampler, &view);
}
void ignored(void *data, cudaTextureObject_t *result) {
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear.devPtr = data;
  cudaTextureDesc sampler = {};
  cudaResourceViewDesc view = {};
  cudaCreateTextureObject(result, &resource, &sampler, &view); // expect: texmod-resource-view
  cudaCreateTextureObject(result, &resource, &sampler, NULL);
}

void correct(int w, int h) {
  cudaResourceViewDesc view = {};
  view.format = cudaResViewFormatUnsignedBlockCompressed1;
  view.width = w;
  view.height = h;
  view.depth = 1;
// CHECK: view.depth = 1;
  over(blocks<uint2>((w + 3) / 4, (h + 3) / 4, 1), &view);
  view.depth = 0;
  over(blocks<uint2>(w / 4, h / 4, 0), &view);
}
