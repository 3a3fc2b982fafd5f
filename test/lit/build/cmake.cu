// RUN: %migrate --no-compile | FileCheck %s
// RUN: cmake -S %t -B %t/build && cmake --build %t/build
// CHECK: to review: CMakeLists.txt:4: the standard is raised to C++17, which Thrust needs
// CHECK: set(CMAKE_CUDA_ARCHITECTURES 75)
// CHECK: set(CMAKE_CUDA_STANDARD 17)
// CHECK: set(CMAKE_CXX_STANDARD 11)
// CHECK: set(GENCODE -gencode arch=compute_35,code=sm_35)
// CHECK: set(GENCODE -gencode arch=compute_75,code=[sm_75,compute_75])
// CHECK-NEXT: endif()
// CHECK: target_link_libraries(app dl)
//--- CMakeLists.txt
cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 35 60)
project(app CXX CUDA)
set(CMAKE_CUDA_STANDARD 14)
set(CMAKE_CXX_STANDARD 11)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  set(GENCODE -gencode arch=compute_35,code=sm_35)
else()
  set(GENCODE -gencode arch=compute_50,code=sm_50)
  list(APPEND GENCODE -gencode arch=compute_61,code=sm_61)
endif()
add_executable(app main.cu)
target_compile_options(app PRIVATE ${GENCODE})
target_link_libraries(app nvToolsExt)
//--- main.cu
#include <nvToolsExt.h>
#include <thrust/functional.h>
struct Twice : public thrust::unary_function<int, int> {
  int operator()(int value) const { return 2 * value; }
};
int main() { return nvtxRangePushA("twice"), Twice()(0); }
