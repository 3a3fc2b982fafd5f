find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(GTest REQUIRED)
find_program(TEXMOD_NVCC nvcc REQUIRED)
find_program(TEXMOD_LIT NAMES lit lit.py HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit
             NO_DEFAULT_PATH REQUIRED)
file(REAL_PATH ${TEXMOD_NVCC} nvcc_path)
cmake_path(GET nvcc_path PARENT_PATH nvcc_folder)
find_path(TEXMOD_CUDA_INCLUDE cuda_runtime.h HINTS ${nvcc_folder}/../include
          ${nvcc_folder}/../targets/x86_64-linux/include ${nvcc_folder}/../targets/sbsa-linux/include REQUIRED)
include(GoogleTest)

# The exit status of a test that needs what this machine lacks.
set(skipped 77)

add_subdirectory(conformance)
add_subdirectory(fuzz)
add_subdirectory(generated)
add_subdirectory(examples)
add_subdirectory(lit)
add_subdirectory(package)
add_subdirectory(unit)
add_subdirectory(misuse)
add_subdirectory(shim)
