// RUN: %migrate --exit=1 | FileCheck %s
// One text serves the toolkit's name and the program's, so no rename is right.
// CHECK: error: 'saturate' is gone
// CHECK: note: this text may also stand for a name of the program's own
// CHECK: error: 'cudaDeviceProp::clockRate' is gone
// CHECK: note: this text may also stand for a name of the program's own
__device__ int saturate(int value) { return value > 255 ? 255 : value; }
template <class T> __global__ void clamp(T *p) { *p = saturate(*p); }
void run(float *f) { clamp<<<1, 1>>>(f); }
struct Other { int clockRate; };
template <class P> int kilohertz(const P &p) { return p.clockRate; }
int both(cudaDeviceProp prop, Other other) { return kilohertz(prop) + kilohertz(other); }
