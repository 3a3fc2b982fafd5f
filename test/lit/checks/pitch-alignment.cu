// RUN: %python %project/test/support/misuse.py findings %t.findings %s
// RUN: %migrate --repair=all | FileCheck %s
// CHECK: warning: pitch 'Side * sizeof(*cells)' (100) is not a multiple of texturePitchAlignment (32)
// CHECK: === main.cu
texture<float, 2> grid;
enum { Side = 25 };
void constant(float *cells) {
  cudaBindTexture2D(0, grid, cells, Side, Side, Side * sizeof(*cells)); // expect: texmod-pitch-alignment
// CHECK: texmod::bindTexture2DAligned(0, grid, cells, Side,
}
void anyWidth(int w, int h) {
  float *cells;
  cudaMalloc(&cells, w * h * sizeof(float));
  cudaBindTexture2D(0, grid, cells, w, h, w * sizeof(float)); // expect: texmod-pitch-alignment
}
void object(float *cells, cudaTextureObject_t *result) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = cells;
  resource.res.pitch2D.width = Side;
  resource.res.pitch2D.height = 1;
  resource.res.pitch2D.pitchInBytes = 4 * Side; // expect: texmod-pitch-alignment
  cudaTextureDesc sampler = {};
  cudaCreateTextureObject(result, &resource, &sampler, nullptr);
}

// CHECK-LABEL: roundUp(
// CHECK-NOT: Aligned
static size_t roundUp(size_t n, size_t to) { return (n + to - 1) / to * to; }
void correct(float *given, size_t givenPitch, int w, int h, const cudaDeviceProp &device) {
  cudaBindTexture2D(0, grid, given, w, h, givenPitch);
  cudaBindTexture2D(0, grid, given, Side, 1, Side * sizeof(float));
  cudaBindTexture2D(0, grid, given, 24, 24, 24 * sizeof(float));
  float *cells;
  const size_t padded = roundUp(w, device.texturePitchAlignment / sizeof(float));
  cudaMalloc(&cells, padded * h * sizeof(float));
  cudaBindTexture2D(0, grid, cells, padded, h, padded * sizeof(float));
  if (w % 8 != 0)
    return;
  cudaMalloc(&cells, w * h * sizeof(float));
  cudaBindTexture2D(0, grid, cells, w, h, w * sizeof(float));
}
