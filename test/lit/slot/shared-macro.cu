// RUN: %migrate | FileCheck %s
// One macro launches a kernel that needs a texture and one that does not.
// CHECK: 'tex' goes through a slot{{.*}}the expansions of this macro need different edits
#define RUN(kernel) kernel<<<1, 1>>>(out)
// CHECK: #define RUN(kernel) kernel<<<1, 1>>>(out)
texture<float> tex;
__global__ void reads(float *out) { *out = tex1Dfetch(tex, 0); }
__global__ void plain(float *out) { *out = 0; }
void run(float *out) { RUN(reads); RUN(plain); }
