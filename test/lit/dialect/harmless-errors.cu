// RUN: %migrate --invalid-input --no-compile | FileCheck %s
// CHECK: note: 'vendor/check.h' was not found
// CHECK: 1 by parameter
#include <vendor/check.h>
texture<float> tex;
Unknown unrelated(Other other) { return other.value; }
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) {
  VENDOR_CHECK(cudaBindTexture(0, tex, out, VENDOR_SIZE));
  // CHECK: VENDOR_CHECK(texmod::bindTexture(0, tex, out, VENDOR_SIZE));
  kernel<<<1, 1>>>(out);
  // CHECK: kernel<<<1, 1>>>(tex.object(), out);
}
