// RUN: %migrate --route=slot | FileCheck %s
#define DEFINE(T) texture<T> tex_##T; __global__ void read_##T(T *out) { *out = tex1Dfetch(tex_##T, 0); }
// CHECK: Handle<T> tex_##T##_slot; static texmod::Texture<T> tex_##T(tex_##T##_slot); {{.*}} tex1Dfetch(tex_##T##_slot, 0); }
DEFINE(float)
DEFINE(int)
#define SHIFTED(t, i) tex1Dfetch(t, i + t##Offset)
// CHECK: #define SHIFTED(t, i) tex1Dfetch(TEXMOD_SLOT(t), i + t##Offset)
#define PLAIN(t, i) tex1Dfetch(t, i)
// CHECK: #define PLAIN(t, i) tex1Dfetch(t, i)
#define CURRENT mass
// CHECK: #define CURRENT mass{{$}}
texture<float> mass;
__global__ void kernel(float *out, int massOffset) { *out = SHIFTED(mass, 0) + PLAIN(mass, 1) + tex1Dfetch(CURRENT, 2); }
// CHECK: SHIFTED(mass, 0) + PLAIN(mass_slot, 1) + tex1Dfetch(TEXMOD_SLOT(CURRENT), 2);
void run(float *data) { cudaBindTexture(0, CURRENT, data); }
// CHECK: texmod::bindTexture(0, CURRENT, data);
