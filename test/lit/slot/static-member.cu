// RUN: %migrate | FileCheck %s
namespace {
template <class T> struct Cache {
  static texture<T> first;
  static texture<T> second;
  // CHECK: &first_slot() { return texmod::memberSlot<Cache, texmod::Handle<T>, 0>; }
  // CHECK: &second_slot() { return texmod::memberSlot<Cache, texmod::Handle<T>, 1>; }
};
template <class T> texture<T> Cache<T>::first;
template <class T> texture<T> Cache<T>::second = 0;
// CHECK: Cache<T>::first{first_slot()};
// CHECK: Cache<T>::second(second_slot(), 0);
}
template <class T> __global__ void kernel(T *out) { *out = tex1Dfetch(Cache<T>::first, 0) + tex1Dfetch(Cache<T>::second, 0); }
// CHECK: tex1Dfetch(Cache<T>::first_slot(), 0)
void run(float *out) { cudaBindTexture(0, Cache<float>::first, out); kernel<<<1, 1>>>(out); }
