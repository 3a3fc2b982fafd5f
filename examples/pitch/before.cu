// Two mistakes with padded rows: a width in elements where bytes are due, and a bind that takes the rows
// to be tight. Neither can be repaired without the other, so they need --repair=all.
#include <cstdio>
#include <vector>

const int width = 200, height = 50;
texture<float, 2> image;

__global__ void lastTexel(float *out) { *out = tex2D(image, width - 1, height - 1); }

int main() {
  std::vector<float> host(width * height);
  for (size_t i = 0; i < host.size(); ++i) host[i] = float(i);
  float *rows, *out;
  size_t pitch;
  cudaMallocManaged(&out, sizeof(float));
  cudaMallocPitch(&rows, &pitch, width, height);
  cudaMemcpy2D(rows, pitch, host.data(), width * sizeof(float), width * sizeof(float), height, cudaMemcpyHostToDevice);

  cudaBindTexture2D(NULL, image, rows, width, height, width * sizeof(float));
  lastTexel<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("last texel: %.0f\n", *out);
}
