// Code that does not parse, or that loops and recurses without end, hides no finding elsewhere and draws none itself.
// RUN: not tex-modernize --check --checks='-*,texmod-bind-*,texmod-pitch-*,texmod-resource-*,texmod-sampler-*' %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include "absent.h"
texture<float> line;
texture<float, 2> image;
struct Partial { Missing part; float *rows; size_t pitch; };
struct Node { Node *next; size_t size; };
extern const int Later;
const int Sooner = Later + 1, Later = Sooner * 2;
template <class T> void dependent(T *rows, int w) { cudaMallocPitch(&rows, T::pitch, w, sizeof(T)); }
int forever(int n) { return forever(n * n + 1) + forever(n / 0) + (n << 99) + n % 0; }
void broken(Partial partial, Missing *missing, Node *node, int w) {
  cudaMallocPitch(&partial.rows, &partial.pitch, missing->width, undeclared(w));
  cudaMallocPitch(&partial.rows);
  cudaMemcpy2D(partial.rows, partial.pitch, missing[w], sizeof(Missing), forever(Sooner));
  cudaResourceDesc resource = {1, 2, {3, unknown}};
  cudaCreateTextureObject(0, &resource, 0, 0);
  cudaCreateTextureObject(0, 0, 0, 0);
  cudaMemcpy3D(0);
  for (auto each : *missing) switch (each) { case unknown: default:; }
  for (;; node = node->next) node->next->next = node, node->size *= node->size + 0x7fffffffffffffff;
}
void offsetInBrokenCall(float *data) {
  size_t offset;
  cudaBindTexture(&offset, line, data + 1, 4);
  Missing<int>::launch(offset);
}
void sound(float *cells) { cudaBindTexture2D(0, image, cells, 25, 25, 100); }
// CHECK: broken-code.cu:[[@LINE-1]]:{{.*}} warning: pitch 100 is not a multiple
// CHECK: 1 warning
