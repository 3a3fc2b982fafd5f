// How the shim's functions are declared. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_API_H
#define TEXMOD_API_H

#ifndef TEXMOD_TEXMOD_H
#error "include texmod.h, which brings the definitions too"
#endif

#include <cuda_runtime.h>

// Functions are hidden: each shared library may hold a static CUDA runtime of its own.
// Only plain data is process-wide; the number in the name of such a function counts changes to its layout.
#if defined(__GNUC__) && !defined(_WIN32)
#define TEXMOD_HIDDEN __attribute__((visibility("hidden")))
#define TEXMOD_PROCESS_WIDE __attribute__((visibility("default"))) inline
#define TEXMOD_PRINTF(rule, values) __attribute__((format(printf, rule, values)))
#else
#define TEXMOD_HIDDEN
#define TEXMOD_PROCESS_WIDE inline
#define TEXMOD_PRINTF(rule, values)
#endif

#define TEXMOD_INLINE TEXMOD_HIDDEN inline

// A unit reads the definitions under detail/, unless the build has put them in one unit of its own,
// or this is one of nvcc's passes for the device. Some programs define __CUDA_ARCH__ on the host too; the macro
// beside it is nvcc's own for those passes.
#if (defined(TEXMOD_SEPARATE) && !defined(TEXMOD_IMPLEMENTATION)) ||                                                   \
    (defined(__CUDA_ARCH__) && defined(CUDA_DOUBLE_MATH_FUNCTIONS))
#define TEXMOD_DECLARATIONS_ONLY
#endif

// A function that is defined under detail/. Where each unit has its own, GCC does not optimise it: that would add a
// third to a small unit's compile time, and the time of a call goes to the driver.
#if defined(TEXMOD_DECLARATIONS_ONLY) || defined(TEXMOD_IMPLEMENTATION)
#define TEXMOD_API TEXMOD_HIDDEN
#elif defined(__OPTIMIZE__) && defined(__GNUC__) && !defined(__clang__) && !defined(__NVCOMPILER)
#define TEXMOD_API __attribute__((optimize("O0"))) TEXMOD_INLINE
#else
#define TEXMOD_API TEXMOD_INLINE
#endif

#endif
