// RUN: %migrate --no-compile | FileCheck %s
// RUN: make -C %t CUDA=$(dirname $(echo | nvcc -E -x cu - | grep -m1 -o '/[^"]*/cuda_runtime.h'))/..
// CHECK: g++ -std=c++17 -I$(CUDA)/include -I$(CUDA)/include/cccl -c host.cpp
//--- Makefile
host.o:
	g++ -std=c++11 -I$(CUDA)/include -c host.cpp
//--- host.cpp
#include <thrust/complex.h>
