// Reasons for a slot that lie in the texture, or in the place of a read. check.py describes the format.

//=== slots-requested --route=slot
texture<float> tex; // <--
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== static-member
template <class T> struct Table {
  static texture<T> tex; // <--
};
template <class T> texture<T> Table<T>::tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(Table<float>::tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== seen-by-other-units --tidy
//--- table.cuh
texture<float> tex; // <--
//--- main.cu
#include "table.cuh"
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== read-in-host-function --built-with=-DQUALIFIER=__device__
#ifndef QUALIFIER
#define QUALIFIER
#endif
texture<float> tex;
QUALIFIER float first() { return tex1Dfetch(tex, 0); } // <--
__global__ void kernel(float *out) { *out = first(); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== aliased-on-device
namespace image {
texture<float> tex;
}
__global__ void kernel(float *out) {
  using image::tex; // <--
  *out = tex1Dfetch(tex, 0);
}
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== used-on-both-sides
texture<float> tex;
__host__ __device__ float first() {
#ifdef __CUDA_ARCH__
  return tex1Dfetch(tex, 0);
#else
  return tex.normalized; // <--
#endif
}
__global__ void kernel(float *out) { *out = first(); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== in-parameter-list
texture<float> tex;
__device__ float padded(float pad = tex1Dfetch(tex, 0)) { return pad; } // <--
__global__ void kernel(float *out) { *out = padded(); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== in-member-initializer
texture<float> tex;
struct Sample {
  float value = tex1Dfetch(tex, 0); // <--
};
__global__ void kernel(float *out) { *out = Sample().value; }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== in-static-initializer
texture<float> tex;
__global__ void kernel(float *out) {
  static const int size = sizeof(tex1Dfetch(tex, 0)); // <--
  *out = tex1Dfetch(tex, size);
}
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== outside-function
texture<float> tex;
typedef decltype(tex1Dfetch(tex, 0)) Texel; // <--
__global__ void kernel(Texel *out) { *out = tex1Dfetch(tex, 0); }
void run(Texel *out) { kernel<<<1, 1>>>(out); }

//=== outside-body
texture<float> tex;
__device__ auto first() -> decltype(tex1Dfetch(tex, 0)) { // <--
  return tex1Dfetch(tex, 0);
}
__global__ void kernel(float *out) { *out = first(); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== in-host-lambda -- --extended-lambda
texture<float> tex;
template <class F> __global__ void apply(float *out, F f) { *out = f(); }
void run(float *out) {
  apply<<<1, 1>>>(out, [] __device__() { return tex1Dfetch(tex, 0); }); // <--
}

//=== in-escaping-lambda
texture<float> tex;
__device__ auto reader() {
  return [&](int i) { return tex1Dfetch(tex, i); }; // <--
}
__global__ void kernel(float *out) { *out = reader()(0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== in-pointer-lambda
texture<float> tex;
__global__ void kernel(float *out) {
  float (*read)(int) = [](int i) { return tex1Dfetch(tex, i); }; // <--
  *out = read(0);
}
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== in-library-lambda --exclude=library -- -isystem library
//--- library/lazy.h
#define LAZY(value) [] { return value; }
//--- main.cu
#include <lazy.h>
texture<float> tex;
__global__ void kernel(float *out) { *out = LAZY(tex1Dfetch(tex, 0))(); } // <--
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== macro-names-it
#define FETCH(space, name) tex1Dfetch(space::name, 0)
namespace image {
texture<float> tex;
}
__global__ void kernel(float *out) { *out = FETCH(image, tex); } // <--
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== shares-text-with-slot
#define FETCH(name) tex1Dfetch(name##ex, 0) // <--
texture<float> tex, vex;
struct Read {
  __device__ float operator()() { return FETCH(v); }
};
__global__ void kernel(float *out) { *out = FETCH(t) + Read()(); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== unparsed-read
texture<float> tex;
#ifdef WITH_SDK
#error The SDK is needed.
__global__ void extra(float *out) { *out = tex1Dfetch(tex, 1); } // <--
#endif
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== unexpanded-macro
//--- table.cuh
texture<float> tex;
#define LOOK_UP(i) tex1Dfetch(tex, i) // <--
//--- main.cu
#include "table.cuh"
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== unparsed-alternative
#ifdef WITH_SDK // <--
#error The SDK is needed.
#define LAUNCH(kernel, out) sdkLaunch(kernel, out)
#else
#define LAUNCH(kernel, out) kernel<<<1, 1>>>(out)
#endif
texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { LAUNCH(kernel, out); }
