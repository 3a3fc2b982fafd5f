// RUN: %migrate | FileCheck %s
// RUN: c++ -Werror -fsyntax-only %t/host.cpp
// A header that only declares the old struct still serves a build that has no CUDA headers.
// CHECK: void bind(texmod::TextureState &);
//--- image.h
struct textureReference;
struct surfaceReference;
struct Image {
  void bind(textureReference &);
  const surfaceReference *target;
};
//--- host.cpp
#include "image.h"
Image image;
//--- main.cu
#include "image.h"
void Image::bind(textureReference &reference) { cudaUnbindTexture(&reference); }
