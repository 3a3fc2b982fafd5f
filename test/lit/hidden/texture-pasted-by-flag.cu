// RUN: %migrate --nvcc=-DBYTES=8 --nvcc=-DBYTES=2 --nvcc=-DFINE --config=-DBYTES=2 | FileCheck %s
// No arm names a texture, but each may change which one a paste names.
// CHECK: void gauge({{.*}} gauge_2, {{.*}} gauge_4, {{.*}} gauge_8, Real *out)
// CHECK: void grid({{.*}} grid1, {{.*}} grid2, float *out)
#ifndef BYTES
#define BYTES 4
#endif
#if BYTES == 8
typedef double Real;
#else
typedef float Real;
#endif
#ifdef FINE
#define LEVEL 2
#else
#define LEVEL 1
#endif
#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define GRID(i) tex1Dfetch(JOIN(grid, LEVEL), i)
texture<float> gauge_2, gauge_4, gauge_8, grid1, grid2;
__global__ void gauge(Real *out) { *out = tex1Dfetch(JOIN(gauge_, BYTES), 0); }
__global__ void grid(float *out) { *out = GRID(0); }
void run(Real *links, float *out) {
  gauge<<<1, 1>>>(links);
  grid<<<1, 1>>>(out);
}
