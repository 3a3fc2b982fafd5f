// RUN: %migrate --nvcc=-DVARIANT=fast | FileCheck %s
// -D chooses the kernel, so no one argument suits the launch.
// CHECK: 'coarse' goes through a slot{{.*}} a macro that the build may define otherwise
// CHECK: KERNEL(VARIANT)<<<1, 1>>>(out);
#ifndef VARIANT
#define VARIANT slow
#endif
#define PASTE(variant) read_##variant
#define KERNEL(variant) PASTE(variant)
texture<float> coarse, fine;
__global__ void read_slow(float *out) { *out = tex1Dfetch(coarse, 0); }
__global__ void read_fast(float *out) { *out = tex1Dfetch(fine, 0); }
void run(float *out) { KERNEL(VARIANT)<<<1, 1>>>(out); }
