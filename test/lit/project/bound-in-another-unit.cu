// RUN: %migrate -- -rdc=true | FileCheck %s
// One unit writes a field and frees the array, and another binds the texture that they share.
// CHECK: === owner.cu
// CHECK: texmod::freeArray(array);
//--- binder.cu
extern texture<float, 2> image;
void bind(cudaArray *array) { cudaBindTextureToArray(image, array); }
//--- owner.cu
texture<float, 2> image;
void release(cudaArray *array) {
  cudaFreeArray(array);
  image.normalized = true;
}
