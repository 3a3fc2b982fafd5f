cmake_minimum_required(VERSION 3.20)
project(tex-modernize VERSION 0.1.0 LANGUAGES C CXX)

# A project that pulls this one in, as FetchContent does, gets the shim alone and needs no LLVM.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(TEXMOD_BUILD_TOOL "Build tex-modernize and the clang-tidy module" ${top_level})
option(TEXMOD_BUILD_TESTS "Build the tests" OFF)
option(TEXMOD_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
add_subdirectory(runtime-shim)

if(TEXMOD_BUILD_TOOL)
  set(TEXMOD_LLVM_VERSION 22 CACHE STRING "The major version of LLVM and Clang to build with")
  find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-${TEXMOD_LLVM_VERSION}/lib/cmake/llvm)

  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  add_compile_options(-Wall -Wextra $<$<BOOL:${TEXMOD_WERROR}>:-Werror>)
  add_subdirectory(rewriter)

  if(TEXMOD_BUILD_TESTS)
    enable_testing()
    add_subdirectory(test)
  endif()
endif()
