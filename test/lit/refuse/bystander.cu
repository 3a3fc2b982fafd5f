// RUN: %migrate --exit=1 --path=a.cu | FileCheck %s
// CHECK: b.cu:1:1: error: this file also includes 'field.cuh', which must change; give it too
//--- field.cuh
texture<float> field;
//--- a.cu
#include "field.cuh"
void a() { cudaUnbindTexture(field); }
//--- b.cu
#include "field.cuh"
void b() { cudaUnbindTexture(field); }
