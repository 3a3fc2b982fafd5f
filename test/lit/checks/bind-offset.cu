// RUN: %python %project/test/support/misuse.py findings %t.findings %s
// RUN: %migrate --undefined=roundedElsewhere --repair=all | FileCheck %s
// CHECK: warning: pointer 'data + 37' is 148 bytes into its allocation, which is not a multiple of textureAlignment (512)
// CHECK: note: the memory is allocated here, with size '4096 * sizeof(float)' (16384)
// CHECK: === main.cu
#include <cstdio>
#define TRY(call) do { if ((call) != cudaSuccess) return; } while (0)
texture<float> line;
texture<float4> wide;
texture<unsigned char> bytes;
texture<float, 2> layer;
__global__ void plain(float *out) { *out = tex1Dfetch(line, 0) + tex2D(layer, 0, 0); }
__global__ void shifted(float *out, int shift) { *out = tex1Dfetch(line, threadIdx.x + shift); }
__global__ void shiftedBytes(float *out, size_t shift) { *out = tex1Dfetch(bytes, threadIdx.x + shift); }
__global__ void unconverted(float *out, size_t shift) {
  const int at = threadIdx.x + shift;
  *out = tex1Dfetch(line, at); // expect: texmod-bind-offset
}
__global__ void wrongSize(float *out, size_t shift) { *out = tex1Dfetch(wide, shift / sizeof(float)).x; } // expect: texmod-bind-offset

void notAsked(float *out) {
  float *data;
  cudaMalloc(&data, 4096 * sizeof(float));
  TRY(cudaBindTexture(nullptr, line, data + 37, 400)); // expect: texmod-bind-offset
// CHECK: texmod::bindTextureAligned(nullptr, line, data + 37, 400)
  plain<<<1, 1>>>(out);
}
static void bindLayer(const float *start, int w, int h) {
  cudaBindTexture2D(0, layer, start, w, h, w * sizeof(float)); // expect: texmod-bind-offset
// CHECK: texmod::bindTexture2DAligned(0, layer, start,
}
void eachLayer(float *layers, float *out) {
  for (int i = 0; i < 3; ++i) {
    bindLayer(&layers[i * 1000 * 700], 1000, 700);
    plain<<<1, 1>>>(out);
  }
}
void onlyPrinted(float *data, int start, float *out) {
  size_t offset = 0;
  cudaBindTexture(&offset, line, data + start, 400); // expect: texmod-bind-offset
  printf("%zu\n", offset);
  plain<<<1, 1>>>(out);
}
void wrongUnits(float *data, float4 *vectors, float *out) {
  size_t offset;
  cudaBindTexture(&offset, line, data + 3, 400);
// CHECK: texmod::bindTextureAligned(&offset, line, data + 3, 400);
  unconverted<<<1, 1>>>(out, offset);
  cudaBindTexture(&offset, wide, vectors + 3, 400);
  wrongSize<<<1, 1>>>(out, offset);
}
void object(float *data, cudaTextureObject_t *result) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = data + 5; // expect: texmod-bind-offset
  cudaTextureDesc sampler = {};
  cudaCreateTextureObject(result, &resource, &sampler, nullptr);
}

// CHECK-LABEL: void correct(
// CHECK-NOT: Aligned
size_t roundedElsewhere(size_t);
void correct(float *data, unsigned char *text, int n, int i, float *out) {
  size_t offset;
  cudaBindTexture(0, line, data, 400);
  cudaBindTexture(0, line, data + 128 * i, 400);
  cudaBindTexture(0, line, data + i * ((n + 127) / 128 * 128), 400);
  cudaBindTexture(0, line, data + ((n + 127) & ~127), 400);
  cudaBindTexture(0, line, data + roundedElsewhere(n), 400);
  cudaBindTexture(&offset, line, data, 400);
  cudaBindTexture(&offset, line, data + n, 400);
  offset >>= 2;
  shifted<<<1, 1>>>(out, offset);
  cudaBindTexture(&offset, bytes, text + n, 400);
  shiftedBytes<<<1, 1>>>(out, offset);
}
void tested(float *data, int start) {
  if (start % 128 == 0)
    cudaBindTexture(0, line, data + start, 400);
}
void padded(char *rows, size_t pitch, int y) { cudaBindTexture(0, line, rows + y * pitch, 400); }
template <class Task> void later(Task) {}
void deferred(float *data) {
  const int block = 1024;
  later([=](int i) { cudaBindTexture(0, line, data + i * block, 400); });
}
struct Part { float *data; int first; };
void kept(const Part &part) { cudaBindTexture(0, line, part.data + part.first, 400); }
void handedBack(float *data, int start, size_t *offset) { cudaBindTexture(offset, line, data + start, 400); }
struct Window {
  size_t offset;
  void bind(float *data, int start) { cudaBindTexture(&offset, line, data + start, 400); }
  void read(float *out) { shifted<<<1, 1>>>(out, offset / sizeof(float)); }
};
void secondHalf(int w, int h) {
  char *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), 2 * h);
  cudaBindTexture2D(0, layer, rows + h * pitch, w, h, pitch);
}
