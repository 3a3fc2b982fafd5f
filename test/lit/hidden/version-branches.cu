// RUN: %migrate | FileCheck %s
// Some toolkit from 12 on may compile each of these, so they are no fallback for CUDA 11.
// CHECK: 5 textures migrated
//--- a.cu
#if CUDART_VERSION <= 12000
texture<float> a;
#endif
//--- b.cu
#if CUDART_VERSION < 12000 || defined(OLD)
texture<float> b;
#endif
//--- c.cu
#if CUDART_VERSION >= 12000 && !defined(OLD)
#else
texture<float> c;
#endif
//--- d.cu
#if CUDA_VERSION < 12000 // Without cuda.h, that is 0.
texture<float> d;
#endif
//--- e.cu
#ifdef OPTIONAL
#if CUDA_VERSION < 12000
texture<float> e;
#endif
#endif
