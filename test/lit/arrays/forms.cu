// RUN: %migrate --invalid-input | FileCheck %s
#include <cstdlib>
texture<float, 3> *volumes = NULL;
// CHECK: static texmod::TextureArray<float, 3> volumes;
static texture<int> banks[4];
// CHECK: static texmod::TextureArray<int> banks(4);
texture<float> single, *current = &single;
// CHECK: static texmod::Texture<float> single, *current = &single;
__global__ void kernel(float *out, int i) { *out = tex3D(volumes[i], 0, 0, 0) + tex1Dfetch(banks[i], 0); }
// CHECK: kernel(decltype(volumes)::Handle volumes, decltype(banks)::Handle banks, float *out, int i) { *out = tex3D(volumes[i], 0, 0, 0)
void run(float *out, int n, cudaArray_t array, cudaStream_t stream) {
  volumes = (texture<float, 3> *)malloc(sizeof(texture<float, 3>) * (n + 1));
  // CHECK: volumes.resize((n + 1));
  free(volumes);
  // CHECK: volumes.clear();
  volumes = new texture<float, 3>[n];
  // CHECK: volumes.resize(n);
  volumes[0].filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(volumes[0], array);
  kernel<<<1, 1, 0, stream>>>(out, 0);
  // CHECK: kernel<<<1, 1, 0, stream>>>(volumes.handle(stream), banks.handle(stream), out, 0);
  delete[] volumes;
  // CHECK: volumes.clear();
}
