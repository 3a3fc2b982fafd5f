// RUN: %migrate | FileCheck %s
// CHECK: 3 by parameter
namespace left { texture<float> tex; }
namespace right { texture<float> tex; }
texture<float> gain;
__global__ void both(float *out) { *out = tex1Dfetch(left::tex, 0) + tex1Dfetch(right::tex, 0); }
// CHECK: both(cudaTextureObject_t left_tex, cudaTextureObject_t right_tex, float *out) { *out = tex1Dfetch<float>(left_tex, 0) + tex1Dfetch<float>(right_tex, 0); }
__device__ float read() { return tex1Dfetch(gain, 0); }
__global__ void shadowed(float *out, float gain) { *out = gain * read(); }
// CHECK: shadowed(cudaTextureObject_t gain_object, float *out, float gain) { *out = gain * read(gain_object); }
void run(float *out, float gain) { both<<<1, 1>>>(out); shadowed<<<1, 1>>>(out, gain); }
// CHECK: both<<<1, 1>>>(left::tex.object(), right::tex.object(), out); shadowed<<<1, 1>>>(::gain.object(), out, gain);
