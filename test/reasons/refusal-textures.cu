// Refusals that lie in how a texture is declared or used. check.py describes the format.

//=== local-declaration
texture<float> tex;
void run() {
  extern texture<float> tex; // <--
  cudaUnbindTexture(tex);
}

//=== variable-template
template <class T> texture<T> tex; // <--
void run() { cudaUnbindTexture(tex<float>); }

//=== scattered-declaration
#define NAMES tex, other
texture<float> NAMES; // <--

//=== odd-extern
extern "C" texture<float> tex; // <--
void run() { cudaUnbindTexture(tex); }

//=== arguments-after-extern --built-with=-rdc=true
extern texture<float> tex; // <--
texture<float> tex(0, cudaFilterModeLinear);

//=== shared-member
//--- table.cuh
template <class T> struct Table {
  static texture<T> tex; // <--
};
template <class T> texture<T> Table<T>::tex;
//--- one.cu
#include "table.cuh"
void one() { cudaUnbindTexture(Table<float>::tex); }
//--- two.cu
#include "table.cuh"
void two() { cudaUnbindTexture(Table<float>::tex); }

//=== field-list
textureReference defaults = {0, cudaFilterModeLinear}; // <--

//=== field-on-device
texture<float> tex;
__global__ void kernel(int *out) { *out = sizeof tex.normalized; } // <--

//=== address-mode-pointer
texture<float> tex;
cudaTextureAddressMode *modes() { return tex.addressMode; } // <--

//=== overwritten
#include <cstring>
texture<float> tex;
void clear() { memset(&tex, 0, sizeof tex); } // <--

//=== passed-to-library --exclude=library -- -isystem library
//--- library/detach.h
void detach(const textureReference *reference);
//--- main.cu
#include <detach.h>
texture<float> tex;
void run() { detach(&tex); } // <--

//=== template-argument --invalid-input
texture<float> tex;
template <texture<float> &Source> __global__ void kernel(float *out) { *out = tex1Dfetch(Source, 0); } // <--
void run(float *out) { kernel<tex><<<1, 1>>>(out); }

//=== returned-to-both-sides
texture<float> tex;
__host__ __device__ texture<float> get() { return tex; }
void run() { texture<float> copy = get(); } // <--

//=== device-array
texture<float> tex, other;
__global__ void kernel(float *out) {
  texture<float> both[] = {tex, other}; // <--
  *out = tex1Dfetch(both[0], 0);
}

//=== device-decltype
texture<float> tex;
__device__ float first(decltype(tex) source) { return tex1Dfetch(source, 0); } // <--
__global__ void kernel(float *out) { *out = first(tex); }

//=== undeducible-parameter
template <class T> using Line = texture<T>;
texture<float> tex;
template <class T> __device__ T first(Line<T> source) { return tex1Dfetch(source, 0); } // <--
__global__ void kernel(float *out) { *out = first(tex); }

//=== sized-surface-call --from-cuda=12
surface<void, 2> canvas;
__global__ void paint(float value) { surf2Dwrite(value, canvas, 0, 0, sizeof value, cudaBoundaryModeZero); } // <--

//=== array-as-pointer --invalid-input
texture<float> *tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex[1], 0); }
void skip() { ++tex; } // <--

//=== odd-array --invalid-input
texture<float> tex[2], other; // <--
__global__ void kernel(float *out) { *out = tex1Dfetch(tex[1], 0); }

//=== array-needs-slot --invalid-input
texture<float> tex[2];
__global__ void kernel(float *out) { *out = tex1Dfetch(tex[1], 0); }
void (*table[])(float *) = {kernel}; // <--

//=== stream-not-repeatable --invalid-input
texture<float> tex[2];
cudaStream_t nextStream();
__global__ void kernel(float *out) { *out = tex1Dfetch(tex[1], 0); }
void run(float *out) { kernel<<<1, 1, 0, nextStream()>>>(out); } // <--

//=== slot-arguments --route=slot
texture<float> tex = texture<float>(0, cudaFilterModeLinear); // <--

//=== slot-name-taken --route=slot
#define DECLARE(name) texture<float> name; int name##_size
DECLARE(tex); // <--
int tex_slot;

//=== slot-macro-shared --route=slot
#define WITH(call) call(tex, 0)
texture<float> tex;
__global__ void kernel(float *out) { *out = WITH(tex1Dfetch); } // <--
void attach(texture<float> &, int);
void run() { WITH(attach); }

//=== slot-alias-in-macro --route=slot
#define IMPORT(name) using image::name
namespace image {
texture<float> tex;
}
IMPORT(tex); // <--
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }

//=== slot-field-escapes --route=slot
texture<float> tex;
int *flag() { return &tex.normalized; } // <--

//=== merged-bind
//--- kernel.cuh
texture<float> tex;
inline void attach(float *data) { cudaBindTexture(0, tex, data); } // <--
template <class T> __global__ void kernel(T *out) { *out = tex1Dfetch(tex, 0); }
//--- one.cu
#include "kernel.cuh"
void one(float *data) { attach(data), kernel<<<1, 1>>>(data); }
//--- two.cu
#include "kernel.cuh"
void two(float *data) { attach(data), kernel<<<1, 1>>>(data); }

//=== unbound-copy
//--- kernel.cuh
texture<float> tex;
template <class T> __global__ void kernel(T *out) { *out = tex1Dfetch(tex, 0); }
//--- one.cu
#include "kernel.cuh"
void one(float *data) { cudaBindTexture(0, tex, data), kernel<<<1, 1>>>(data); }
//--- two.cu
#include "kernel.cuh"
void two(float *data) { kernel<<<1, 1>>>(data); } // <--

//=== kernel-loaded-by-name
texture<float> tex;
extern "C" __global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); } // <--

//=== looked-up-by-string
texture<float> tex;
void find(const textureReference **found) { cudaGetTextureReference(found, "tex"); } // <--

//=== inline-ptx
texture<float> tex;
__global__ void kernel(float4 *out) {
  *out = make_float4(tex1Dfetch(tex, 0), 0, 0, 0);
  asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [tex, {%4}];" // <--
      "tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [tex, {1}];"
      : "=f"(out->x), "=f"(out->y), "=f"(out->z), "=f"(out->w)
      : "r"(0));
}

//=== migrated-without --invalid-input
#include <texmod/texmod.h>
static texmod::Texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); } // <--
void run() { cudaUnbindTexture(tex); }

//=== broken-promise
#define TEXMOD_DELIVER_AT_LAUNCH
texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
const void *entry() { return (const void *)kernel; } // <--

//=== migrated-apart -- -rdc=true
//--- first.cu
#include <texmod/texmod.h>
static texmod::Texture<float> tex; // <--
//--- later.cu
extern texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== configurable-texture
texture<float> tex, fine;
#ifndef GRID
#define GRID tex // <--
#endif
__global__ void kernel(float *out) { *out = tex1Dfetch(GRID, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== pasted-by-flag
#ifndef BYTES
#define BYTES 4
#endif
#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
texture<float> gauge_4, gauge_8;
__global__ void kernel(float *out) { *out = tex1Dfetch(JOIN(gauge_, BYTES), 0); } // <--
void run(float *out) { kernel<<<1, 1>>>(out); }

//=== constant-memory-full
texture<float> tex; // <--
struct Reader {
  __device__ float operator[](int i) const { return tex1Dfetch(tex, i); }
};
#ifdef LARGE
const int Size = 16384;
#else
const int Size = 64;
#endif
__constant__ float weights[Size];
__global__ void kernel(float *out) { *out = Reader()[0] * weights[0]; }

//=== result-keeps-legacy --ends=refusal
#define FETCHES <texture_fetch_functions.h> // <--
#include FETCHES
texture<float> tex;
