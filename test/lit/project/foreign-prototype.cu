// RUN: %migrate | FileCheck %s
// The other unit has no legacy code, so it is not parsed, but it launches the kernel.
// CHECK: other.cu:1:{{.*}} note: 'tex' goes through a slot
//--- main.cu
texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }
//--- other.cu
__global__ void kernel(float *out);
void again(float *out) { kernel<<<1, 1>>>(out); }
