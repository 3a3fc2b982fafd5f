// RUN: %migrate | FileCheck %s
// The arguments of a launch are worked out in any order, so none of them may bind.
// CHECK-DAG: 'called' goes through a slot{{.*}} an argument that may bind a texture
// CHECK-DAG: 'initialized' goes through a slot{{.*}} an argument that may bind a texture
//--- main.cu
texture<float> called, initialized;
float *acquire();
void bind(float *data) { cudaBindTexture(0, called, data); }
struct Work {
  float *out;
  cudaError_t bound = cudaBindTexture(0, initialized, out);
};
__global__ void first(float *out) { *out = tex1Dfetch(called, 0); }
__global__ void second(Work work) { *work.out = tex1Dfetch(initialized, 0); }
void run(float *out) {
  first<<<1, 1>>>(acquire());
  second<<<1, 1>>>(Work{out});
}
//--- pool.cpp
void bind(float *data);
float *acquire() { return bind(0), nullptr; }
