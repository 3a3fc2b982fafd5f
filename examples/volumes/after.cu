// A number of volumes that is chosen at run time, indexed in a kernel. References never allowed this;
// the array becomes a texmod::TextureArray, which does.
#include <cstdio>
#include <vector>
#include <texmod/texmod.h>

static texmod::TextureArray<float, 3> volumes;

__global__ void sum(decltype(volumes)::Handle volumes, float *out, int count) {
  for (int i = 0; i < count; ++i) *out += tex3D(volumes[i], 1, 1, 1);
}

int main(int argc, char **) {
  const int count = 99 + argc;
  volumes.resize(count);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  for (int i = 0; i < count; ++i) {
    std::vector<float> voxels(8, float(i + 1));
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(2, 2, 2);
    cudaMalloc3DArray(&copy.dstArray, &format, copy.extent);
    copy.srcPtr = make_cudaPitchedPtr(voxels.data(), 2 * sizeof(float), 2, 2);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    texmod::bindTextureToArray(volumes[i], copy.dstArray);
  }

  float *out;
  cudaMallocManaged(&out, sizeof(float));
  *out = 0;
  sum<<<1, 1>>>(volumes.handle(), out, count);
  volumes.clear();
  cudaDeviceSynchronize();
  printf("sum over %d volumes: %.0f\n", count, *out);
}
