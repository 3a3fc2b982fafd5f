// RUN: %migrate --no-compile | FileCheck %s
// RUN: make -C %t
// CHECK: export NVCC_APPEND_FLAGS += -device-entity-has-hidden-visibility=false
// CHECK: export NVCC_APPEND_FLAGS += -static-global-template-stub=false
//--- Makefile
NVCC ?= nvcc
app:
	$(NVCC) -shared -Xcompiler -fPIC library.cu -o libfill.so
	$(NVCC) main.cu templates.cu -L. -lfill -o app
//--- library.cu
__global__ void fill(float *out) { *out = 1; }
//--- templates.cu
template <class T> __global__ void clear(T *out) { *out = 0; }
template __global__ void clear(float *);
//--- main.cu
__global__ void fill(float *);
template <class T> __global__ void clear(T *);
int main() {
  fill<<<1, 1>>>(0);
  clear<float><<<1, 1>>>(0);
}
