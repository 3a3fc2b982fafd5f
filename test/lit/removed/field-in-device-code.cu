// RUN: %migrate --exit=1 | FileCheck %s
// The shim asks the runtime for a removed field, which device code cannot do.
// CHECK: kernel.cu:3:{{.*}} error: 'cudaDeviceProp::clockRate' is gone
// CHECK: method.cu:4:{{.*}} error: 'cudaDeviceProp::clockRate' is gone
//--- method.cu
#include <cstdio>
struct Timer {
  cudaDeviceProp prop;
  __host__ __device__ float ms(long long cycles) const { return cycles / (float)prop.clockRate; }
};
__global__ void k(Timer t, float *out) { *out = t.ms(1980000); }
//--- kernel.cu
#include <cstdio>
__constant__ cudaDeviceProp dprop;
__global__ void sleepk(cudaDeviceProp p,int ms){clock_t s=clock();while(clock()-s<(long)ms*p.clockRate);}
int main(){cudaDeviceProp p;cudaGetDeviceProperties(&p,0);sleepk<<<1,1>>>(p,1);}
