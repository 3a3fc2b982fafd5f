// RUN: %migrate --invalid-input --no-compile | FileCheck %s
// RUN: cd %t && sed -i s/Fetch.cuh/fetch.cuh/ a.cu && nvcc -c -o /dev/null a.cu
// CHECK: this include was read as 'fetch.cuh', as on Windows
// CHECK: float get(cudaTextureObject_t t, int i)
//--- a.cu
texture<float> t;
#include "Fetch.cuh"
__global__ void k(float*o){*o=get(0)+tex1Dfetch(t,1);}
int main(){cudaBindTexture(0,t,0,4);k<<<1,1>>>(0);}
//--- fetch.cuh
__device__ float get(int i){return tex1Dfetch(t,i);}
