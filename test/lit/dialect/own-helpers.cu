// RUN: %migrate | FileCheck %s
// Neither a helper named like a function of the shim nor packing that a header left in force disturbs it.
// CHECK: 1 texture migrated
//--- packed.h
#pragma pack(1)
//--- main.cu
#include "packed.h"
texture<float, 2> image;
static_assert(alignof(decltype(image)) >= alignof(int), "the layout is that of every other unit");
static int unbindTexture(const textureReference *t) { return cudaUnbindTexture(t); }
static void bindTextureToArray(const textureReference &t, const cudaArray *a) { cudaBindTextureToArray(&t, a, &t.channelDesc); }
void run(cudaArray *a) { bindTextureToArray(image, a); unbindTexture(&image); }
