// RUN: %migrate -- -rdc=true | FileCheck %s
texture<float> tex;
__global__ void child(float *out) { *out = tex1Dfetch(tex, 0); }
__global__ void parent(float *out) { child<<<1, 1>>>(out); }
// CHECK: parent(cudaTextureObject_t tex, float *out) { child<<<1, 1>>>(tex, out); }
void run(float *out) { parent<<<1, 1>>>(out); }
// CHECK: parent<<<1, 1>>>(tex.object(), out);
