// RUN: %migrate | FileCheck %s
// CHECK: 1 by parameter
texture<float> tex;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 200
__device__ float read() { return tex1Dfetch(tex, 0); }
// CHECK: read(cudaTextureObject_t tex)
#endif
__global__ void kernel(float *out) {
  // CHECK: kernel(cudaTextureObject_t tex, float *out)
#ifdef __CUDA_ARCH__
  *out = read();
#endif
}
void run(float *out) { kernel<<<1, 1>>>(out); }
// CHECK: kernel<<<1, 1>>>(tex.object(), out);
