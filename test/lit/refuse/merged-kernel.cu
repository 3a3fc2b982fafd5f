// RUN: %migrate --exit=1 --partial | FileCheck %s
// CUDA 11 ran one unit's copy of a kernel template, with that unit's texture, whoever launched it.
// CHECK: getter/kernel.h:2:{{.*}} error: texture 'line' has a copy in each unit, but the linker keeps this function once
// CHECK: unbound/two.cu:2:{{.*}} error: texture 'line' has a copy in each unit, and this launch would read one that is not
// CHECK: 1 texture migrated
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
//--- unbound/kernel.h
texture<float> line;
template <int N> __global__ void read(float *out) { *out = tex1Dfetch(line, N); }
//--- unbound/one.cu
#include "kernel.h"
void one(float *p) { cudaBindTexture(0, line, p); read<0><<<1, 1>>>(p); }
//--- unbound/two.cu
#include "kernel.h"
void two(float *p) { read<0><<<1, 1>>>(p); }
