// RUN: %migrate --exit 1 | FileCheck %s
// The shim's standard headers declare std::size, and those that nvcc includes by itself do not.
// CHECK: main.cu:{{.*}}: error: {{.*}}reference to 'size' is ambiguous
#include <cmath>
using namespace std;
const int size = 4;
texture<float> table;
__global__ void kernel(float *out) { *out = tex1Dfetch(table, size - 1); }
void run(float *out) { kernel<<<1, 1>>>(out); }
