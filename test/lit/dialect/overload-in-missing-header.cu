// RUN: %migrate --invalid-input --no-compile | FileCheck %s
// To list the candidates of a failed call, Clang goes back to the source of the precompiled prelude.
#include "atomics.h"
texture<float> line;
__global__ void kernel(float *out) { atomicMax(out, tex1Dfetch(line, 0)); }
// CHECK: kernel(cudaTextureObject_t line, float *out) { atomicMax(out, tex1Dfetch<float>(line, 0)); }
