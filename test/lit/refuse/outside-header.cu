// RUN: %migrate --exit=1 --path=src -- -Icommon | FileCheck %s
// CHECK: common/bind.h:1:{{.*}} error: an edit is needed here, but this file is outside the given folders
//--- common/bind.h
inline void bindAll(const textureReference *ref, float *data) { cudaBindTexture(0, ref, data, &ref->channelDesc); }
//--- src/main.cu
#include "bind.h"
texture<float> tex;
void run(float *data) { bindAll(&tex, data); }
