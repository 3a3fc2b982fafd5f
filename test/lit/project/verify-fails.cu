// RUN: %migrate --invalid-input --verify --exit=1 --partial | FileCheck %s
// CHECK: error: nvcc cannot compile '{{.*}}main.cu' [texmod-verify]
// CHECK: note: {{.*}}missing
texture<float> tex;
int broken() { return missing; }
