// RUN: %migrate --nvcc=-DMORE | FileCheck %s
// RUN: %migrate --nvcc=-DMORE --config=-DMORE | FileCheck %s
// An arm gets the same edits whether or not the user names its switch.
// CHECK: more(cudaTextureObject_t tex, float *out) { *out = read(tex); }
texture<float> tex;
__device__ float read() { return tex1Dfetch(tex, 0); }
#ifdef MORE
__global__ void more(float *out) { *out = read(); }
__device__ float unrelated(float tex) { return tex; }
// CHECK: unrelated(float tex) { return tex; }
#endif
