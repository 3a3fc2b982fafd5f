// RUN: %migrate --nvcc=-DDIRECT | FileCheck %s
// The launch is compiled where the texture is not, so it cannot name it.
// CHECK: 'tex' goes through a slot{{.*}}not in every configuration
#ifndef DIRECT
texture<float> tex;
#define LOAD(i) tex1Dfetch(tex, i)
#else
#define LOAD(i) data[i]
#endif
// CHECK: #define LOAD(i) tex1Dfetch(tex_slot, i)
__global__ void kernel(float *data) { *data = LOAD(1); }
void run(float *data) { kernel<<<1, 1>>>(data); }
