// RUN: %migrate --undefined=set | FileCheck %s
#include <algorithm>
#include <cstdio>
#include <texture_fetch_functions.h>
struct textureReference;
// CHECK: #include <cstdio>
// CHECK-NOT: texture_fetch_functions
// CHECK-NOT: struct {{.*}};
texture<float, 2> tex;
void set(int *flag);
void run(cudaArray_t array, const struct textureReference *ref) {
  // CHECK: const struct texmod::TextureState *ref
  ::cudaBindTextureToArray<float, 2, cudaReadModeElementType>(tex, array);
  // CHECK: ::texmod::bindTextureToArray(tex, array);
  tex.normalized ^= 1;
  // CHECK: tex.normalized ^= 1;
  printf("%d %u\n", ref->addressMode[1], std::max(tex.maxAnisotropy, 1u));
  // CHECK: ref->addressMode[1].raw(), std::max(tex.maxAnisotropy.raw(), 1u)
  auto mode = tex.filterMode;
  // CHECK: auto mode = tex.filterMode.raw();
  if (tex.filterMode == mode && !tex.sRGB) set(&tex.normalized);
  // CHECK: if (tex.filterMode == mode && !tex.sRGB) set(&tex.normalized.raw());
  cudaFreeArray(array);
  // CHECK: texmod::freeArray(array);
}
