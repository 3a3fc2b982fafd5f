// RUN: %migrate --nvcc=-Xcompiler=-Wshadow,-Werror | FileCheck %s
// RUN: %migrate --path main.cu -- -Xcompiler=-Wshadow,-Werror | FileCheck %s
// CHECK: __global__ void kernel(cudaTextureObject_t table_object, float *out) { *out = tex1Dfetch<float>(table_object, 0); }
//--- Makefile
main.o: main.cu
	nvcc -Xcompiler -Wshadow,-Werror -c main.cu
//--- main.cu
texture<float> table;
__global__ void kernel(float *out) { *out = tex1Dfetch(table, 0); }
void run(float *out) { kernel<<<1, 1>>>(out); }
