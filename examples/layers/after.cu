// Two layers in one buffer. The second starts 384 bytes past a multiple of 512, and the bind has no offset
// pointer to report that through, so CUDA 11 refused it. With --repair=all the bind is an aligned one.
#include <cstdio>
#include <vector>
#include <texmod/texmod.h>

const int width = 1000, height = 700;
static texmod::Texture<float, 2> layer;

__global__ void corners(cudaTextureObject_t layer, float *out) {
  out[0] = tex2D<float>(layer, 0, 0);
  out[1] = tex2D<float>(layer, width - 1, height - 1);
}

int main() {
  std::vector<float> host(2 * width * height);
  for (size_t i = 0; i < host.size(); ++i) host[i] = float(i);
  float *layers, *out;
  cudaMalloc(&layers, 2 * width * height * sizeof(float));
  cudaMallocManaged(&out, 2 * sizeof(float));
  cudaMemcpy(layers, host.data(), 2 * width * height * sizeof(float), cudaMemcpyHostToDevice);

  texmod::bindTexture2DAligned(NULL, layer, layers + width * height, width, height, width * sizeof(float));
  corners<<<1, 1>>>(layer.object(), out);
  cudaDeviceSynchronize();
  printf("second layer: %.0f to %.0f\n", out[0], out[1]);
}
