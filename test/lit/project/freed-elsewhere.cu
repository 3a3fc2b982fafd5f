// RUN: %migrate --program='app/main.cu app/gpu/pass.cu' --program=other/main.cu --route=slot | FileCheck %s
// A sampler write reaches a slot at once, so every free in the same program must be known to the shim.
// CHECK: === app/gpu/pass.cu
// CHECK: === app/main.cu
// CHECK: texmod::freeArray(array);
// CHECK: === other/main.cu
// CHECK: cudaFreeArray(nullptr);
//--- app/gpu/pass.cu
texture<float, 2> image;
void pass(cudaArray *array, cudaTextureFilterMode mode) { image.filterMode = mode; cudaBindTextureToArray(image, array); }
//--- app/main.cu
void pass(cudaArray *, cudaTextureFilterMode);
int main() { cudaArray *array = nullptr; pass(array, cudaFilterModePoint); cudaFreeArray(array); }
//--- other/main.cu
int main() { cudaFreeArray(nullptr); }
