// RUN: %migrate --route=slot -- -rdc=true | FileCheck %s
// CHECK: volume::data_slot;
//--- volume.h
namespace volume { extern texture<float> data; }
//--- volume.cu
#include "volume.h"
texture<float> volume::data;
//--- main.cu
#include "volume.h"
__global__ void kernel(float *out) { *out = tex1Dfetch(volume::data, 0); }
