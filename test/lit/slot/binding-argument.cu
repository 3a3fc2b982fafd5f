// RUN: %migrate | FileCheck %s
// A launch's arguments are evaluated in no fixed order, so object() could come before this bind.
// CHECK: 'tex' goes through a slot{{.*}}is launched with an argument that may bind a texture
// CHECK: 1 by parameter, 1 by slot
texture<float> tex, other;
__global__ void shifted(float *out, int shift) { *out = tex1Dfetch(tex, shift); }
__global__ void plain(float *out, int index) { *out = tex1Dfetch(other, index); }
int bind(float *data) { size_t offset; cudaBindTexture(&offset, tex, data); return offset / sizeof(float); }
int prepare(float *data) { return bind(data); }
int twice(int n) { return n ? twice(n - 1) + 2 : 0; }
void run(float *data) { shifted<<<1, 1>>>(data, prepare(data + 1)); plain<<<1, 1>>>(data, twice(3)); }
