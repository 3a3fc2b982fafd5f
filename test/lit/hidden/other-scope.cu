// RUN: %migrate --nvcc='-DINTERPOLATE=Cubic -DPRECISION=wide -DVOLUME' | FileCheck %s
// A macro or a template's argument chooses the class, the namespace or the number of arguments.
//--- flat.h
struct Grid { float *data; };
//--- volume.h
struct Grid { double *data; };
//--- main.cu
#ifdef VOLUME
#include "volume.h"
#define AT(p) p.x, p.y, p.z
#else
#include "flat.h"
#define AT(p) p.x, p.y
#endif
#ifndef INTERPOLATE
#define INTERPOLATE Linear
#define PRECISION narrow
#endif
texture<float> samples, weights, low, high, singles, doubles, mine, yours;
texture<float, 2> plane;
texture<float, 3> cube;
struct Linear { static __device__ float get() { return tex1Dfetch(samples, 0); } };
struct Cubic { static __device__ float get() { return tex1Dfetch(weights, 0); } };
// CHECK-COUNT-2: get(cudaTextureObject_t samples, cudaTextureObject_t weights)
namespace narrow { __device__ float load() { return tex1Dfetch(low, 0); } }
namespace wide { __device__ float load() { return tex1Dfetch(high, 0); } }
// CHECK-COUNT-2: load(cudaTextureObject_t low, cudaTextureObject_t high)
__device__ float at(float x, float y) { return tex2D(plane, x, y); }
__device__ float at(float x, float y, float z) { return tex3D(cube, x, y, z); }
// CHECK-COUNT-2: at(cudaTextureObject_t plane, cudaTextureObject_t cube, float x
__device__ float cell(float *) { return tex1Dfetch(singles, 0); }
__device__ float cell(double *) { return tex1Dfetch(doubles, 0); }
// CHECK-COUNT-2: cell(cudaTextureObject_t singles, cudaTextureObject_t doubles,
template <class Policy> __device__ float sample() { return Policy::get(); }
// Here the classes are written out, so their functions stay apart.
struct Mine { static __device__ float own() { return tex1Dfetch(mine, 0); } };
struct Yours { static __device__ float own() { return tex1Dfetch(yours, 0); } };
__global__ void kernel(float3 p, Grid grid) {
  *grid.data = sample<INTERPOLATE>() + PRECISION::load() + at(AT(p)) + cell(grid.data) + Mine::own() + Yours::own();
// CHECK: Mine::own(mine) + Yours::own(yours)
}
void run(float3 p, Grid grid) { kernel<<<1, 1>>>(p, grid); }
