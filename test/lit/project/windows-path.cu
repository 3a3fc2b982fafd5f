// RUN: %migrate --invalid-input | FileCheck %s
// RUN: cd %t && sed -i '/include/s|\\|/|g' src/main.cu && nvcc -c -o /dev/null src/main.cu
// CHECK: this include was read as '../inc/Kern.cuh', as on Windows
// CHECK: k<<<1,1>>>(t.object(), 0);
//--- inc/Kern.cuh
texture<float> t;
__global__ void k(float*o){*o=tex1Dfetch(t,0);}
void bind(float*p){cudaBindTexture(0,t,p,4);}
//--- src/main.cu
#include "..\inc\Kern.cuh"
int main(){bind(0);k<<<1,1>>>(0);}
