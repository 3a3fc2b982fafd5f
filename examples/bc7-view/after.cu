// A kernel writes BC7 blocks through a surface, and another samples them through a compressed view. The view
// of a 2D array must have depth 0; with 1, the runtime says only "invalid argument". That is repaired by default.
#include <cstdio>
#include <texmod/texmod.h>

const int blocks = 4;
static texmod::Surface<void, 2> storage;

__global__ void paintWhite(cudaSurfaceObject_t storage) {
  const uint4 white = make_uint4(0xffffffc0, 0xffffffff, 1, 0); // Mode 6, every endpoint bit set.
  surf2Dwrite(white, storage, threadIdx.x * sizeof(uint4), threadIdx.y);
}

__global__ void sample(cudaTextureObject_t picture, float4 *out) { *out = tex2D<float4>(picture, 9, 9); }

int main() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<uint4>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  cudaMallocArray(&resource.res.array.array, &format, blocks, blocks, cudaArraySurfaceLoadStore);
  texmod::bindSurfaceToArray(storage, resource.res.array.array);
  paintWhite<<<1, dim3(blocks, blocks)>>>(storage.object());

  cudaTextureDesc sampler = {};
  cudaResourceViewDesc view = {};
  view.format = cudaResViewFormatUnsignedBlockCompressed7;
  view.width = 4 * blocks;
  view.height = 4 * blocks;
  view.depth = 0;
  cudaTextureObject_t picture = 0;
  cudaCreateTextureObject(&picture, &resource, &sampler, &view);

  float4 *out;
  cudaMallocManaged(&out, sizeof(float4));
  sample<<<1, 1>>>(picture, out);
  cudaDeviceSynchronize();
  printf("colour: %g %g %g %g\n", out->x, out->y, out->z, out->w);
}
