// RUN: %migrate --undefined=myBindTextureToArray --route=slot | FileCheck %s
// No texture is bound to an array, whatever other names end alike, so the frees stay.
texture<float> line;
void myBindTextureToArray(cudaArray *);
void run(float *data, cudaArray *array) {
  cudaBindTexture(nullptr, line, data);
  line.normalized = false;
  cudaMemcpy2DToArray(array, 0, 0, data, 4, 4, 1, cudaMemcpyDefault);
  myBindTextureToArray(array);
  cudaFreeArray(array);
  // CHECK: {{^}}  cudaFreeArray(array);
}
