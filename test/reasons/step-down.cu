// Reasons that move a texture to the next route, or else refuse it. check.py describes the format.

//=== macro-edits-differ --ends=slot
#define RUN(kernel) kernel<<<1, 1>>>(out) // <--
texture<float> tex;
__global__ void reads(float *out) { *out = tex1Dfetch(tex, 0); }
__global__ void clears(float *out) { *out = 0; }
void run(float *out) {
  RUN(reads);
  RUN(clears);
}

//=== text-edits-differ --ends=slot
//--- launch.inc
KERNEL<<<1, 1>>>(out); // <--
//--- main.cu
texture<float> tex;
__global__ void reads(float *out) { *out = tex1Dfetch(tex, 0); }
__global__ void clears(float *out) { *out = 0; }
void run(float *out) {
#define KERNEL reads
#include "launch.inc"
#undef KERNEL
#define KERNEL clears
#include "launch.inc"
}

//=== text-edits-differ --ends=refusal
#include <cstdio>
struct Options {
  int normalized;
};
texture<float> tex;
template <class Source> void show(const Source &source) { printf("%d", source.normalized); } // <--
void both(Options options) {
  show(options);
  show(tex);
}

//=== outside-folders --ends=slot --path=src -- -Icommon
//--- common/kernel.cuh
__global__ void kernel(float *out); // <--
//--- src/main.cu
#include "kernel.cuh"
texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== outside-folders --ends=refusal --path=src -- -Icommon
//--- common/detach.h
inline void detach(const textureReference *reference) { cudaUnbindTexture(reference); } // <--
//--- src/main.cu
#include "detach.h"
texture<float> tex;
void run() { detach(&tex); }

//=== utf-16 --ends=refusal --utf-16=main.cu --invalid-input
texture<float> tex; // <--

//=== result-has-error --ends=slot
texture<float> tex;
__device__ float at(int i) { return tex1Dfetch(tex, i); }
#ifdef STUB
#define at(i) 0
#endif
__global__ void kernel(float *out) { *out = at(0); } // <--
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== result-has-error --ends=refusal
union Saved {
  textureReference reference;
  char bytes[256];
};
Saved saved; // <--

//=== result-keeps-legacy --ends=refusal --exclude=library -- -isystem library
//--- library/compatible.h
struct textureReference;
extern "C" cudaError_t cudaUnbindTexture(const textureReference *);
#define DETACH_NOTHING() cudaUnbindTexture(0)
//--- main.cu
#include <compatible.h>
texture<float> tex;
void run() { DETACH_NOTHING(); } // <--

//=== result-means-other --ends=refusal
texture<float> tex;
int kind(int) { return 0; }
template <class T> int kind(const T &) { return 1; }
int run() { return kind(tex.normalized); } // <--

//=== result-fetches-other --ends=slot --exclude=library -- -isystem library
//--- library/fixed.h
namespace fixed {
typedef int2 float2;
}
//--- main.cu
#include <fixed.h>
texture<float2> tex;
namespace fixed {
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0).x; } // <--
}

//=== result-calls-host --ends=refusal
texture<float> tex;
__device__ int isNormalized(const textureReference *reference) { return reference->normalized; } // <--
