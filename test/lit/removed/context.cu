// RUN: %migrate --exit=1 | FileCheck --implicit-check-not=error: %s
#include <cuda.h>
void start(CUcontext *context, CUdevice device) {
  cuCtxCreate(context, max(0, 0), device);
  // CHECK: main.cu:[[@LINE-1]]:3: error: 'cuCtxCreate' takes four arguments in CUDA 13
#if CUDA_VERSION >= 13000
  cuCtxCreate(context, nullptr, 0, device);
#else
  cuCtxCreate(context, 0, device);
#endif
}
