// RUN: %migrate --path=lib --program=app/main.cu | FileCheck %s
// RUN: cd %t && tex-modernize -i app && nvcc -o /dev/null -c app/main.cu
// A caller outside the given folder keeps the signature of `lookup`, whose default argument would hide a new parameter.
// CHECK: app/main.cu:{{.*}} 'lookup' is named in code that was not parsed
// CHECK: lookup(int i, int row = 0) { return tex1Dfetch(table_slot, row * 8 + i); }
//--- lib/table.cuh
#pragma once
texture<float> table;
static __device__ float lookup(int i, int row = 0) { return tex1Dfetch(table, row * 8 + i); }
static __global__ void selfTest(float *out) { *out = lookup(0); }
static void useTable(float *p, float *out) { cudaBindTexture(0, table, p, 512); selfTest<<<1, 1>>>(out); }
//--- app/main.cu
#include <cstdio>
#include "../lib/table.cuh"
__global__ void mine(float *out) { *out = lookup(0, 2); }
int main() {
  float v[128], *d, *out, r;
  for (int i = 0; i < 128; i++) v[i] = i;
  cudaMalloc(&d, 512); cudaMalloc(&out, 4); cudaMemcpy(d, v, 512, cudaMemcpyHostToDevice);
  useTable(d, out);
  mine<<<1, 1>>>(out);
  int e = cudaMemcpy(&r, out, 4, cudaMemcpyDeviceToHost);
  printf("%d %g\n", e, r);
}
