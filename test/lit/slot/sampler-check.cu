// RUN: %migrate --route=slot | FileCheck %s
// Only a launch that is a whole statement can take a comma before it.
texture<int, 2> image;
__global__ void read(int *out) { *out = tex2D(image, 0, 0); }
void run(int *out, int n, cudaTextureFilterMode mode) {
  image.filterMode = mode;
  n < 64 ? read<<<1, 1>>>(out) : read<<<2, 1>>>(out);
// CHECK: n < 64 ? read<<<1, 1>>>(out) : read<<<2, 1>>>(out);
  if (n) read<<<3, 1>>>(out);
// CHECK: if (n) image.checkSampler(), read<<<3, 1>>>(out);
  switch (n) { case 4: read<<<4, 1>>>(out); }
// CHECK: case 4: image.checkSampler(), read<<<4, 1>>>(out);
}
