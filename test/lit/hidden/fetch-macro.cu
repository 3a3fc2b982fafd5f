// RUN: %migrate --nvcc=-DDIRECT | FileCheck %s
// With a template argument, the fetch would not invoke the macro.
texture<float> line;
#ifdef DIRECT
#define tex1Dfetch(name, index) __ldg(name##_data + (index))
#endif
__global__ void kernel(const float *line_data, float *out) { *out = tex1Dfetch(line, 0); }
// CHECK: kernel(texmod::Handle<float> line, const float *line_data, float *out) { *out = tex1Dfetch(line, 0); }
