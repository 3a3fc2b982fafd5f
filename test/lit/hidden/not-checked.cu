// RUN: %migrate | FileCheck %s
// An arm that cannot be parsed here gets only edits that hold whatever it means, and the summary names it.
// CHECK: not checked: main.cu:[[@LINE+5]]: no configuration could parse this arm
// CHECK: void kernel(float *out) { *out = tex1Dfetch(tex_slot, 0); }
texture<float> tex;
__global__ void kernel(float *out) { *out = tex1Dfetch(tex, 0); }
void run(float *out) {
#ifdef _WIN32
  Timer<DWORD>::measure([&](HANDLE) { kernel<<<1, 1>>>(out); } WINDOWS_ONLY);
#endif
}
