// RUN: %migrate --invalid-input --exit=1 | FileCheck %s
texture<float> *tables;
__global__ void kernel(float *out) { *out = tex1Dfetch(tables[1], 0); }
void skip() { ++tables; }
// CHECK: main.cu:[[@LINE-1]]:{{.*}} error: the array of textures 'tables' is used as a pointer
