// RUN: %migrate --invalid-input --exit=1 | FileCheck %s
#include "helpers.h"
texture<float> tex;
void run(float *data) { bindHelper(&tex, data); }
// CHECK: main.cu:[[@LINE-1]]:{{.*}} error: this texture is passed to 'bindHelper', which is not declared
