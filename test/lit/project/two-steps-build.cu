// RUN: %migrate --path=lib --no-compile | FileCheck %s
// RUN: cd %t && tex-modernize -i app && tex-modernize -i . && nvcc -o /dev/null -c app/m.cu
// A library may be migrated before the program that launches its kernel.
// CHECK: app/m.cu:1:1: note: this file is outside the given folders, and includes 'k.cuh'
// CHECK: void k(float*o){*o=tex1Dfetch(t_slot,0);}
//--- lib/k.cuh
#pragma once
texture<float> t;
static __global__ void k(float*o){*o=tex1Dfetch(t,0);}
static void bind(float*p){cudaBindTexture(0,t,p,4);}
//--- app/m.cu
#include "../lib/k.cuh"
texture<int> u;
__global__ void k2(int*o){*o=tex1Dfetch(u,0);}
int main(){bind(0);k<<<1,1>>>(0);cudaBindTexture(0,t,0,4);k2<<<1,1>>>(0);}
