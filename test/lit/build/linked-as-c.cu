// RUN: %migrate --no-compile | FileCheck %s
// RUN: make -C %t CUDA=$(dirname $(echo | nvcc -E -x cu - | grep -m1 -o '/[^"]*/cuda_runtime.h'))/..
// CHECK: $(CC) -c main.c -o main.o{{$}}
// CHECK: -lcudart -lstdc++{{$}}
//--- Makefile
NVCC = nvcc
app:
	$(NVCC) -c kernel.cu
	$(CC) -c main.c -o main.o
	$(CC) main.o kernel.o -o app \
	  -L$(CUDA)/lib -lcudart
//--- kernel.cu
__global__ void kernel() {}
extern "C" void run() { kernel<<<1, 1>>>(); }
//--- main.c
void run(void);
int main(void) { run(); }
