// RUN: %python %project/test/support/misuse.py findings %t.findings %s
// RUN: %migrate --repair=all | FileCheck %s
// CHECK: warning: width 'h' and height 'w' are the allocation's height and width; swap them
// CHECK: note: the padded rows are allocated here
texture<float, 2> image;
void wrong(float *host, int w, int h) {
  float *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  cudaBindTexture2D(0, image, rows, h, w, pitch); // expect: texmod-resource-extent
  cudaBindTexture2D(0, image, rows, w * sizeof(float), h, pitch); // expect: texmod-resource-extent
  cudaBindTexture2D(0, image, rows, pitch, h, pitch); // expect: texmod-resource-extent
  cudaBindTexture2D(0, image, rows, w, 2 * h, pitch); // expect: texmod-resource-extent
  cudaBindTexture2D(0, image, rows, w + 1, h, pitch); // expect: texmod-resource-extent
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
  cudaMallocArray(&array, &format, w * sizeof(float), h); // expect: texmod-resource-extent
  cudaMallocArray(&array, &format, h, w);
  cudaMemcpy2DToArray(array, 0, 0, host, w * 4, w * 4, h, cudaMemcpyHostToDevice); // expect: texmod-resource-extent
}
void tooLong(int n, cudaTextureObject_t *result) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  auto &linear = resource.res.linear;
  cudaMalloc(&linear.devPtr, n * sizeof(float));
  linear.sizeInBytes = n * sizeof(float4); // expect: texmod-resource-extent
  cudaTextureDesc sampler = {};
  cudaCreateTextureObject(result, &resource, &sampler, nullptr);
}

texture<unsigned char, 2> bytes;
texture<float4, 2> vectors;
void correct(int w, int h, int other) {
  float *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  cudaBindTexture2D(0, image, rows, w, h, pitch);
  cudaBindTexture2D(0, image, rows, w / 2, h - 1, pitch);
  cudaBindTexture2D(0, image, rows, pitch / sizeof(float), h, pitch);
  cudaBindTexture2D(0, image, rows, w, other, pitch);
  cudaBindTexture2D(0, bytes, rows, w * sizeof(float), h, pitch);
  cudaBindTexture2D(0, vectors, rows, w / 4, h, pitch);
  cudaMallocPitch(&rows, &pitch, w * 2, h);
  cudaBindTexture2D(0, image, rows, cudaCreateChannelDescHalf(), w, h, pitch);
  cudaMallocPitch(&rows, &pitch, h * sizeof(float), w);
  cudaBindTexture2D(0, image, rows, h, w, pitch);
}
