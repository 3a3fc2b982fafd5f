// REQUIRES: tidy-reads-toolkit
// RUN: %migrate --no-compile --invalid-input -- -fgpu-rdc
// RUN: cd %t && clang++ -w --cuda-host-only -fgpu-rdc -c defines.cu reads.cu && nm defines.o reads.o | FileCheck %s
// CHECK: defines.o:
// CHECK: {{ [BD] }}table{{$}}
// CHECK: reads.o:
// CHECK: U table{{$}}
//--- defines.cu
texture<int> table;
void fill(int *values) { cudaBindTexture(0, table, values, 64); }
//--- reads.cu
extern texture<int> table;
__global__ void first(int *out) { *out = tex1Dfetch(table, 0); }
void read(int *out) { first<<<1, 1>>>(out); }
