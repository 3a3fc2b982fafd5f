// RUN: %migrate --exit=1 | FileCheck %s
// CHECK: bind.c:2:{{.*}} error: the C file {{.*}} the shim is C++
//--- bind.c
#include <cuda_runtime_api.h>
void drop(const struct textureReference *ref) { cudaUnbindTexture(ref); }
//--- main.cu
texture<float> tex;
const void *address() { return &tex; }
