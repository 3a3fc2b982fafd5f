// RUN: %migrate --exit=1 --partial | FileCheck %s
// CUDA 11 ran one unit's copy of a kernel template, with that unit's texture, whoever launched it.
// CHECK: getter/kernel.h:2:{{.*}} error: texture 'line' has a copy in each unit, but the linker keeps this function once
// CHECK: unbound/two.cu:2:{{.*}} error: texture 'line' has a copy in each unit, and this launch would read one that is not
// CHECK: unseen/two.cu:4:{{.*}} error: texture 'line' has a copy in each unit, and this launch would read one that is not
// CHECK: 3 textures migrated
//--- apart/kernel.h
texture<float> line;
struct Cached { __device__ float operator()() { return tex1Dfetch(line, 0); } };
struct Zero { __device__ float operator()() { return 0; } };
template <class F> __global__ void read(float *out, F f) { *out = f(); }
//--- apart/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, line, p); read<<<1, 1>>>(p, Cached()); }
//--- apart/two.cu
#include "kernel.h"
void two(float *p) { read<<<1, 1>>>(p, Zero()); }
//--- each/kernel.h
texture<float> line;
template <int N> __global__ void read(float *out) { *out = tex1Dfetch(line, N); }
//--- each/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, line, p); read<0><<<1, 1>>>(p); }
//--- each/two.cu
#include "kernel.h"
void two(float *p) { cudaBindTexture(0, line, p); read<1><<<1, 1>>>(p); }
//--- getter/kernel.h
texture<float> line;
inline texture<float> &get() { return line; }
template <int N> __global__ void read(float *out) { *out = tex1Dfetch(line, N); }
inline void launch(float *p) { read<0><<<1, 1>>>(p); }
//--- getter/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, get(), p); launch(p); }
//--- getter/two.cu
#include "kernel.h"
void two(float *p) { cudaBindTexture(0, get(), p); read<0><<<1, 1>>>(p); }
//--- internal/kernel.h
texture<float> line;
namespace { struct Tag {}; }
template <class T> __global__ void read(float *out) { *out = tex1Dfetch(line, 0); }
//--- internal/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, line, p); read<Tag><<<1, 1>>>(p); }
//--- internal/two.cu
#include "kernel.h"
void two(float *p) { read<Tag><<<1, 1>>>(p); }
//--- unbound/kernel.h
texture<float> line;
template <int N> __global__ void read(float *out) { *out = tex1Dfetch(line, N); }
//--- unbound/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, line, p); read<0><<<1, 1>>>(p); }
//--- unbound/two.cu
#include "kernel.h"
void two(float *p) { read<0><<<1, 1>>>(p); }
//--- unseen/kernel.h
texture<float> line;
template <int N> __global__ void read(float *out) { *out = tex1Dfetch(line, N); }
//--- unseen/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, line, p); read<0><<<1, 1>>>(p); }
//--- unseen/two.cu
#include "kernel.h"
void two(float *p) {
#if LEVEL > 1
  read<0><<<1, 1>>>(p);
#endif
}
