// RUN: %migrate --exit=1 -- -DHAVE_CUDA | FileCheck %s
// A macro with CUDA in its name does not keep the C compiler out.
// CHECK: release.c:3:{{.*}} error: the C file {{.*}} the shim is C++
//--- release.c
#ifdef HAVE_CUDA
#include <cuda_runtime_api.h>
void release(const struct textureReference *t) { cudaUnbindTexture(t); }
#endif
