// RUN: %migrate --unchanged --repair=none | FileCheck %s
// A unit is checked for the sake of one call, with no allocation or texture in sight.
// CHECK: copy.cu:{{.*}} [texmod-pitch-width]
// CHECK: fill.cu:{{.*}} [texmod-pitch-width]
//--- copy.cu
void copy(float *from, float *to, int w, int h) {
  cudaMemcpy3DParms parts = {0};
  parts.srcPtr = make_cudaPitchedPtr(from, w * sizeof(float), w, h);
  parts.dstPtr = make_cudaPitchedPtr(to, w * sizeof(float), w, h);
  parts.extent = make_cudaExtent(w, h, 2);
  cudaMemcpy3D(&parts);
}
//--- fill.cu
void fill(float *rows, int w, int h) { cudaMemset2D(rows, w * sizeof(float), 0, w, h); }
