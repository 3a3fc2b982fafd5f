// RUN: %python %project/test/support/misuse.py findings %t.findings %s
// RUN: %migrate --repair=all | FileCheck %s
// CHECK: warning: addressMode mirror needs normalized coordinates, and without them it acts as clamp; set 'normalized'
// CHECK: warning: filterMode linear is refused for texels of 'uchar4' that are read as integers
#include <cstring>
texture<float, 2> mirrored, tiled;
texture<uchar4, 2> raw(0, cudaFilterModePoint);
texture<int, 2> counts(0, cudaFilterModeLinear); // expect: texmod-sampler-state
texture<uchar4, 2, cudaReadModeNormalizedFloat> colors;
void normalize() { tiled.normalized = true; }
static void smooth(textureReference &target) { target.filterMode = cudaFilterModeLinear; }
void references(cudaArray_t array) {
  mirrored.addressMode[0] = cudaAddressModeMirror; // expect: texmod-sampler-state
  mirrored.addressMode[1] = cudaAddressModeBorder;
  raw.filterMode = cudaFilterModeLinear; // expect: texmod-sampler-state
  tiled.addressMode[0] = cudaAddressModeWrap;
  smooth(colors);
  cudaBindTextureToArray(mirrored, array);
  cudaBindTextureToArray(tiled, array);
  cudaBindTextureToArray(raw, array);
  cudaBindTextureToArray(counts, array);
  cudaBindTextureToArray(colors, array);
}
template <class T> static cudaResourceDesc arrayOf() {
  cudaResourceDesc resource = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  cudaMallocArray(&resource.res.array.array, &format, 8, 8);
  return resource;
}
void objects(cudaTextureObject_t *result) {
  const cudaResourceDesc integers = arrayOf<short2>(), floats = arrayOf<float>();
  cudaTextureDesc sampler;
  memset(&sampler, 0, sizeof sampler);
  for (int axis = 0; axis < 2; ++axis)
    sampler.addressMode[axis] = cudaAddressModeWrap; // expect: texmod-sampler-state
  sampler.filterMode = cudaFilterModeLinear; // expect: texmod-sampler-state
  cudaCreateTextureObject(result, &integers, &sampler, nullptr);
  sampler.readMode = cudaReadModeNormalizedFloat; // expect: texmod-sampler-state
  cudaCreateTextureObject(result, &floats, &sampler, nullptr);
}

void correct(cudaTextureObject_t *result, bool tile) {
  const cudaResourceDesc integers = arrayOf<short2>();
  cudaTextureDesc sampler = {};
  cudaCreateTextureObject(result, &integers, &sampler, nullptr);
  sampler.filterMode = cudaFilterModeLinear;
  sampler.readMode = cudaReadModeNormalizedFloat;
  if (tile) {
    sampler.addressMode[0] = cudaAddressModeWrap;
    sampler.normalizedCoords = 1;
  }
  cudaCreateTextureObject(result, &integers, &sampler, nullptr);
}
