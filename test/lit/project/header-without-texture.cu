// RUN: %migrate | FileCheck %s
// The header also serves a unit that has no such texture, so it cannot name it.
// CHECK: 'line' goes through a slot{{.*}} is declared where the type of the handle cannot be named
//--- kernel.h
typedef float real;
__global__ void read(real *out);
//--- kernel.cu
typedef float real;
texture<real> line;
#include "kernel.h"
__global__ void read(real *out) { *out = tex1Dfetch(line, 0); }
void run(real *out) { read<<<1, 1>>>(out); }
//--- main.cu
#include "kernel.h"
int main() {}
