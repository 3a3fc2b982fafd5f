// RUN: %migrate -- -Xcompiler=-fopenmp | FileCheck --implicit-check-not='was not found' %s
#include <omp.h>
texture<float> listed, free_to_name;
__global__ void first(float *out) { *out = tex1Dfetch(listed, 0); }
__global__ void second(float *out) { *out = tex1Dfetch(free_to_name, 0); }
void run(float *out) {
#pragma omp parallel default(shared)
  second<<<1, 1>>>(out + omp_get_thread_num());
#pragma omp parallel default(none) shared(out)
  first<<<1, 1>>>(out);
}
// CHECK: 'listed' goes through a slot, {{.*}} is launched under an OpenMP directive
// CHECK: second<<<1, 1>>>(free_to_name.object(), out
