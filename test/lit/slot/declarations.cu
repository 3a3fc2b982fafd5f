// RUN: %migrate --route=slot | FileCheck %s
// CHECK-NOT: note:
int taken_slot;
texture<float, 2> built(1, cudaFilterModeLinear), taken, zero = 0;
// CHECK: static __constant__ texmod::Handle<float, 2> built_slot, taken_slot2, zero_slot;
// CHECK-NEXT: static texmod::Texture<float, 2> built(built_slot, 1, cudaFilterModeLinear), taken(taken_slot2), zero(zero_slot, 0);
namespace gpu { static surface<void, 2> canvas; }
// CHECK: namespace gpu { static __constant__ texmod::SurfaceHandle<void, 2> canvas_slot; static texmod::Surface<void, 2> canvas(canvas_slot); }
using gpu::canvas;
// CHECK: using gpu::canvas_slot; using gpu::canvas;
texture<int, 2> counts;
__global__ void kernel() { surf2Dwrite(tex2D(built, 0, 0) + tex2D(taken, 0, 0) + tex2D(counts, 0, 0), canvas, 0, 0); }
// CHECK: kernel() { surf2Dwrite(tex2D(built_slot, 0, 0) + tex2D(taken_slot2, 0, 0) + tex2D(counts_slot, 0, 0), canvas_slot, 0, 0); }
void run(cudaTextureFilterMode mode) { counts.filterMode = mode; kernel<<<1, 1>>>(); }
// CHECK: counts.checkSampler(), kernel<<<1, 1>>>();
