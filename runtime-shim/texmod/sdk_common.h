// What the stand-ins for the SDK's cutil and helper headers share.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_SDK_COMMON_H
#define TEXMOD_SDK_COMMON_H

#include <ctype.h>
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Ends the program if `code`, the result of any CUDA library, is not 0. `name` is the code's, if that is known.
static __inline void texmod_check(int code, const char *name, const char *what, const char *file, int line) {
  if (code == 0)
    return;
  fprintf(stderr, "%s:%d: CUDA error %d%s%s in %s\n", file, line, code, *name ? " " : "", name, what);
  exit(EXIT_FAILURE);
}
static __inline void texmod_checkRuntime(cudaError_t code, const char *what, const char *file, int line) {
  texmod_check((int)code, cudaGetErrorName(code), what, file, line);
}
#define TEXMOD_CHECK_RUNTIME(call, what) texmod_checkRuntime(call, what, __FILE__, __LINE__)

/// The value of the last `-name=value` or `--name=value`, in any letter case; empty for a bare flag, and else null.
static __inline const char *texmod_option(int argc, const char *const *argv, const char *name) {
  const char *value = NULL;
  int index;
  for (index = 1; index < argc; ++index) {
    const char *given = argv[index] + strspn(argv[index], "-"), *wanted = name;
    for (; *wanted && tolower((unsigned char)*given) == tolower((unsigned char)*wanted); ++wanted)
      ++given;
    // Callers also write the name with its `=`.
    if (!*wanted && (!*given || *given == '=' || (wanted != name && wanted[-1] == '=')))
      value = given + (*given == '=');
  }
  return value;
}

/// The device with the greatest product of multiprocessors and clock rate.
static __inline int texmod_fastestDevice(void) {
  int count = 0, best = 0, device;
  double most = 0;
  TEXMOD_CHECK_RUNTIME(cudaGetDeviceCount(&count), "cudaGetDeviceCount");
  for (device = 0; device < count; ++device) {
    int processors = 0, rate = 0;
    (void)cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
    (void)cudaDeviceGetAttribute(&rate, cudaDevAttrClockRate, device);
    if ((double)processors * rate > most) {
      most = (double)processors * rate;
      best = device;
    }
  }
  return best;
}

/// Makes the device of `--device=N` current, or else `otherwise`, and returns it.
static __inline int texmod_chooseDevice(int argc, const char *const *argv, int otherwise) {
  const char *asked = texmod_option(argc, argv, "device");
  const int device = asked ? atoi(asked) : otherwise;
  TEXMOD_CHECK_RUNTIME(cudaSetDevice(device), "cudaSetDevice");
  return device;
}

#endif
