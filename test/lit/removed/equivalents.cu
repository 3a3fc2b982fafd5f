// RUN: %migrate --nvcc=-DVERBOSE | FileCheck %s
// CHECK: 8 other removed names replaced
#define CALL(name) cuda##name
struct Rig { cudaDeviceProp card; };
__global__ void kernel(float *x) { *x = saturate(*x) + float_as_int(*x); }
// CHECK: *x = __saturatef(*x) + __float_as_int(*x);
int speed(const cudaDeviceProp *card, Rig *rigs) {
  CALL(ThreadSynchronize());
  // CHECK: CALL(DeviceSynchronize());
  cudaThreadSetLimit(cudaLimitStackSize, 1024);
  // CHECK: cudaDeviceSetLimit(cudaLimitStackSize, 1024);
#ifdef VERBOSE
  if (card->deviceOverlap) return 0;
  // CHECK: if (texmod::deviceOverlap(*card)) return 0;
  cudaDeviceProp cards[2];
  if (cards[1].clockRate) return 0;
  // CHECK: if (texmod::clockRate(cards[1])) return 0;
#endif
  return card->clockRate + rigs[1].card.memoryClockRate;
  // CHECK: return texmod::clockRate(*card) + texmod::memoryClockRate(rigs[1].card);
}
