// RUN: %migrate --nvcc=-DWIDE | FileCheck %s
// RUN: %migrate --nvcc=-DWIDE --config=-DWIDE | FileCheck %s
// CHECK: 1 texture migrated (1 by parameter
#ifdef WIDE
texture<int2> tex;
#else
texture<float> tex;
#endif
__global__ void kernel(void *out) { auto value = tex1Dfetch(tex, 0); memcpy(out, &value, sizeof value); }
// CHECK: kernel(decltype(tex)::Handle tex, void *out) { auto value = tex1Dfetch(tex, 0);
void run(void *out) { kernel<<<1, 1>>>(out); }
