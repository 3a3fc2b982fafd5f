// RUN: %migrate | FileCheck %s
// CHECK: right = left;
// CHECK: kernel<<<1, 1>>>(right.object(), out);
texture<float> left, right;
__global__ void kernel(float *out) { *out = tex1Dfetch(right, 0); }
void run(float *out) {
  right = left;
  kernel<<<1, 1>>>(out);
}
