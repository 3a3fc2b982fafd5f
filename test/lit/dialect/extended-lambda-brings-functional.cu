// RUN: %migrate -- --extended-lambda | FileCheck %s
// CHECK: kernel<<<1, 1>>>(table.object(), out);
texture<float> table;
__global__ void kernel(float *out) { *out = tex1Dfetch(table, 0); }
std::function<void()> later(float *out) {
  return std::function<void()>([=] { kernel<<<1, 1>>>(out); });
}
