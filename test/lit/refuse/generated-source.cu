// RUN: %migrate --exit=1 | FileCheck %s
// The place of the generated file is not known, so no include of the shim can be written.
// CHECK: kernel.cu.in:1:1: error: the build makes a source from this file
//--- kernel.cu.in
texture<float> line;
__global__ void kernel(float *out) { *out = tex1Dfetch(line, @INDEX@); }
