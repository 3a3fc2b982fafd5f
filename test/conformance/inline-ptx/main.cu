// Textures and surfaces that inline PTX names, in a function and in a macro.
#include "support.h"

texture<float, 1> line;
texture<float, 2> plane;
surface<void, 2> canvas;

#define LOAD(v, x, y)                                                                                                  \
  asm("tex.2d.v4.f32.s32 {%0, %1, %2, %3}, [plane, {%4, %5}];"                                                         \
      : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w)                                                                     \
      : "r"(x##Index), "r"(y##Index))

__device__ float element(int index) {
  float4 value;
  asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [line, {%4}];"
      : "=f"(value.x), "=f"(value.y), "=f"(value.z), "=f"(value.w)
      : "r"(index));
  return value.x;
}

__global__ void read(float *out) {
  const int xIndex = threadIdx.x, yIndex = 2;
  float4 texel;
  LOAD(texel, x, y);
  int stored;
  asm volatile("suld.b.2d.b32.trap {%0}, [canvas, {%1, %2}];" : "=r"(stored) : "r"(xIndex * 4), "r"(1));
  out[xIndex] = element(xIndex + 1) + 100 * texel.x + 10000 * __int_as_float(stored);
}

int main() {
  float *out = ramp(4);
  status("line", cudaBindTexture(0, line, ramp(16, 5), 64));
  status("plane", cudaBindTextureToArray(plane, rampArray(4, 4, 20)));
  status("canvas", cudaBindSurfaceToArray(canvas, rampArray(4, 4, 1, cudaArraySurfaceLoadStore)));
  read<<<1, 4>>>(out);
  dump("read", out, 4);
}
