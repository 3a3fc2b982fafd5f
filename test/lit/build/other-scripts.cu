// RUN: %migrate | FileCheck %s
// CHECK: computed.py:1:{{.*}} warning: this architecture is computed
// CHECK: CUDA_ARCH = sm_75
// CHECK: <CodeGeneration>compute_75,sm_75</CodeGeneration>
// CHECK: <!-- compute_10,sm_10 -->
// CHECK: nvcc -arch=compute_75 -code=sm_75,compute_75 main.cu -o kernel.sm_20.cubin
// CHECK: NVCCFLAGS="-gencode arch=compute_75,code=sm_75 -gencode arch=compute_75,code=compute_75"
// CHECK: system('nvcc -arch=sm_75 -c main.cu'); % or sm_13
// CHECK: flags = ['-gencode', 'arch=compute_75,code=[sm_75,compute_75]', '-O3']
// CHECK-NEXT: more = ['-arch', 'sm_75']
// CHECK-NEXT: os.environ['TORCH_CUDA_ARCH_LIST'] = '8.0'

// RUN: %migrate --arch=90,80 | FileCheck --check-prefix=CHOSENCHECK %s
// CHOSENCHECK: CUDA_ARCH = sm_80
// CHOSENCHECK: <CodeGeneration>compute_80,sm_80;compute_90,sm_90</CodeGeneration>

// RUN: %migrate --unchanged --checks=-texmod-build-file
// RUN: %migrate --unchanged --checks=-texmod-removed-api
// RUN: not tex-modernize --arch=35 %t 2>&1 | grep "'35' is not an architecture from 75 up"
//--- app.pro
CUDA_ARCH = sm_35
//--- app.vcxproj
<CodeGeneration>compute_20,sm_20;compute_35,sm_35;compute_35,compute_35</CodeGeneration>
<!-- compute_10,sm_10 -->
//--- build.sh
nvcc -arch=compute_20 -code=sm_20,sm_21 main.cu -o kernel.sm_20.cubin
//--- computed.py
flags = ['-arch=sm_%d' % oldest()]
//--- configure.ac
NVCCFLAGS="-gencode arch=compute_30,code=sm_30"
//--- make.m
system('nvcc -arch=sm_20 -c main.cu'); % or sm_13
//--- setup.py
flags = ['-gencode', 'arch=compute_30,code=sm_30', '-gencode', 'arch=compute_52,code=sm_52', '-O3']
more = ['-arch', 'sm_35']
os.environ['TORCH_CUDA_ARCH_LIST'] = '3.5;5.0;8.0'
//--- main.cu
__global__ void kernel() {}
int main() { kernel<<<1, 1>>>(); }
