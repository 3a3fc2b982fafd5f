// RUN: %migrate --invalid-input --exit=1 | FileCheck %s
#include "types.h"
texture<Scalar> tex;
// CHECK: main.cu:[[@LINE-1]]:1: error: this declaration of a texture type could not be parsed
// CHECK: note: use of undeclared identifier 'Scalar'
// CHECK: note: 'types.h' was not found; name its folder with -I
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
