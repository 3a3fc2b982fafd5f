// RUN: %migrate | FileCheck %s
// CHECK: for (auto &m : t.addressMode) m = cudaAddressModeClamp;
//--- a.cu
texture<float, 3> t;
__global__ void k(float *o) { *o = tex3D(t, 0, 0, 0); }
int main() { for (cudaTextureAddressMode &m : t.addressMode) m = cudaAddressModeClamp; k<<<1, 1>>>(0); }
