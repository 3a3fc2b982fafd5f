// RUN: %migrate | FileCheck %s
// Longer rows would move the pitch, which these programs do not go by.
// CHECK: === main.cu
texture<unsigned char, 2> gray;
texture<float, 2> image;
void packed(const char *host) {
  const int w = 512, h = 512;
  unsigned *bytes, *words;
  size_t pitch;
  cudaMallocPitch(&bytes, &pitch, w, h);
// CHECK: cudaMallocPitch(&bytes, &pitch, w, h);
  cudaMalloc(&words, w * sizeof(unsigned) * h);
  cudaMemcpy(bytes, host, w * h, cudaMemcpyHostToDevice);
  cudaBindTexture2D(0, gray, bytes, w, h, pitch);
}
void flat(const float *host, int w, int h) {
  float *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w, h);
// CHECK: cudaMallocPitch(&rows, &pitch, w, h);
  cudaMemcpy(rows, host, w * h * sizeof(float), cudaMemcpyHostToDevice);
  cudaBindTexture2D(0, image, rows, w, h, pitch);
}
// Another unit may give this one bytes.
void *allocateRows(size_t *pitch, int width, int height) {
  void *rows;
  cudaMallocPitch(&rows, pitch, width, height);
// CHECK: cudaMallocPitch(&rows, pitch, width, height);
  return rows;
}
void helped(int w, int h) {
  size_t pitch;
  const float *rows = static_cast<float *>(allocateRows(&pitch, w, h));
  cudaBindTexture2D(0, image, rows, w, h, pitch);
}
