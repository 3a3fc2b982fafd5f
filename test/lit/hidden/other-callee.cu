// RUN: %migrate --nvcc=-DOTHER | FileCheck %s
// An argument cannot go where another configuration has another function, or no list to add it to.
// CHECK-DAG: 'aliased' goes through a slot{{.*}} needs different edits
// CHECK-DAG: 'split' goes through a slot{{.*}} needs different edits
// CHECK-DAG: 'replaced' goes through a slot{{.*}} the edited code would not compile here
// CHECK-DAG: 'listed' goes through a slot{{.*}} needs different edits
// CHECK-DAG: 'optional' goes through a slot{{.*}} needs different edits
// CHECK-DAG: (1 by parameter, 5 by slot)
texture<float> aliased, split, replaced, listed, optional, steady;
#ifdef OTHER
#define SAMPLE plain
#define PARAMETERS
#define ARGUMENTS
#define STEADY(i) plain(i)
#else
#define SAMPLE viaAlias
#define PARAMETERS int i
#define ARGUMENTS 1
#define STEADY(i) viaOwnList(i)
#endif
__device__ float plain(int i) { return i; }
__device__ float viaAlias(int i) { return tex1Dfetch(aliased, i); }
__device__ float viaSplit(int i) { return tex1Dfetch(split, i); }
__device__ float viaMacro(int i) { return tex1Dfetch(replaced, i); }
__device__ float viaList(PARAMETERS) { return tex1Dfetch(listed, 0); }
__device__ float viaOwnList(int i) { return tex1Dfetch(steady, i); }
__global__ void viaOption(
#ifdef OTHER
    int *statistics
#endif
) { tex1Dfetch(optional, 0); }
#ifdef OTHER
#define viaMacro(i) i
#endif
__global__ void kernel(float *out) {
  *out = SAMPLE(0) + viaMacro(0) + viaList(ARGUMENTS) + STEADY(0) +
#ifdef OTHER
         plain
#else
         viaSplit
#endif
         (0);
}
void run(float *out) { kernel<<<1, 1>>>(out); }
