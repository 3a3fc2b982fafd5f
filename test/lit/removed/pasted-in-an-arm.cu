// RUN: %migrate --nvcc=-DOLD_WAIT | FileCheck %s
// CHECK: #define gpuWait GPU(DeviceSynchronize)
// CHECK: #define gpuWait GPU(DeviceSynchronize)
#define GPU(name) cuda##name
#ifdef OLD_WAIT
#define gpuWait GPU(ThreadSynchronize)
#else
#define gpuWait GPU(DeviceSynchronize)
#endif
void finish() { gpuWait(); }
