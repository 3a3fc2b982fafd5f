// A kernel indexes a TextureArray and reads what was bound when it was launched.
#include "expect.h"

#include <texmod/texmod.h>

namespace {

__global__ void fetchEach(texmod::HandleArray<float> lines, float *out) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = tex1Dfetch(lines[index], 1);
}

__global__ void sampleEach(texmod::HandleArray<float, 2> images, float *out) {
  out[threadIdx.x] = tex2D(images[threadIdx.x], 1.0f, 0.5f);
}

void holdsManyTextures() {
  const size_t count = 50000, stride = 128;
  float *data = ramp(count * stride), *out = ramp(count);
  texmod::TextureArray<float> lines(count);
  std::vector<float> expected;
  for (size_t index = 0; index < count; ++index) {
    EXPECT_OK(texmod::bindTexture(nullptr, lines[index], data + index * stride, 8));
    expected.push_back(static_cast<float>(index * stride + 1));
  }
  fetchEach<<<count / 100, 100>>>(lines.handle(), out);
  EXPECT(download(out, count) == expected);
}

void eachHasItsOwnSampler() {
  const cudaChannelFormatDesc desc = cudaCreateChannelDesc<float>();
  const float texels[] = {10, 20};
  float *out = ramp(4);
  cudaArray_t array = nullptr;
  EXPECT_OK(cudaMallocArray(&array, &desc, 2, 1));
  EXPECT_OK(cudaMemcpy2DToArray(array, 0, 0, texels, 8, 8, 1, cudaMemcpyHostToDevice));
  texmod::TextureArray<float, 2> images(3);
  EXPECT_OK(texmod::bindTextureToArray(images[0], array));
  EXPECT_OK(texmod::bindTextureToArray(images[1], array));
  images[1].filterMode = cudaFilterModeLinear;
  sampleEach<<<1, 4>>>(images.handle(), out); // The third is unbound, and the fourth past the end.
  EXPECT(download(out, 4) == std::vector<float>({20, 15, 0, 0}));
}

void queuedLaunchesKeepTheirBindings() {
  float *data = ramp(1024), *out = ramp(6);
  texmod::TextureArray<float> lines(2);
  fetchEach<<<1, 1>>>(lines.handle(), out); // Loading a kernel may wait for the device.
  EXPECT_OK(cudaDeviceSynchronize());
  cudaStream_t first = stalledStream(), second = stalledStream();
  EXPECT_OK(texmod::bindTexture(nullptr, lines[0], data));
  EXPECT_OK(texmod::bindTextureAligned(nullptr, lines[1], data + 7));
  fetchEach<<<1, 2, 0, first>>>(lines.handle(first), out);
  EXPECT_OK(texmod::bindTexture(nullptr, lines[0], data + 128));
  fetchEach<<<1, 2, 0, second>>>(lines.handle(second), out + 2);
  EXPECT_OK(lines.resize(1));
  fetchEach<<<1, 2, 0, first>>>(lines.handle(first), out + 4);
  lines.clear();
  EXPECT(download(out, 6) == std::vector<float>({1, 8, 129, 8, 129, 0}));
}

texmod::TextureArray<float> global;

void survivesAReset() {
  EXPECT_OK(global.resize(1));
  for (int round = 0; round < 2; ++round) {
    EXPECT_OK(cudaDeviceReset());
    float *data = ramp(256), *out = ramp(2);
    fetchEach<<<1, 1>>>(global.handle(), out);
    EXPECT_OK(texmod::bindTexture(nullptr, global[0], data + 128));
    fetchEach<<<1, 1>>>(global.handle(), out + 1);
    EXPECT(download(out, 2) == std::vector<float>({0, 129}));
  }
}

} // namespace

int main() { return run({holdsManyTextures, eachHasItsOwnSampler, queuedLaunchesKeepTheirBindings, survivesAReset}); }
