// RUN: %migrate --exit=1 | FileCheck %s
texture<float> tex; // One statement names it twice.
__global__ void kernel(float *out) {
  asm("tex.1d.v4.f32.s32 {%0, _, _, _}, [tex, {%1}]; tex.1d.v4.f32.s32 {%0, _, _, _}, [tex, {1}];" : "=f"(*out) : "r"(0));
  // CHECK: main.cu:[[@LINE-1]]:7: error: texture 'tex' is named in inline PTX; replace the assembly {{.*}} [texmod-texture-reference]
}
// CHECK: 1 texture left as before
// CHECK-NEXT: left: main.cu:4: texture 'tex' is named in inline PTX
