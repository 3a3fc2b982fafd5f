// Stand-ins for the checks, the options and the choice of device in the SDK's helper_cuda.h and helper_string.h.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_HELPER_CHECKS_H
#define TEXMOD_HELPER_CHECKS_H

#include "sdk_common.h"

extern "C++" {
// Programs count on getting these from the SDK's headers.
#include <algorithm>
#include <assert.h>
#include <fstream>
#include <iostream>
#include <math.h>
#include <string>
#include <vector>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

inline const char *_cudaGetErrorEnum(cudaError_t code) { return cudaGetErrorName(code); }

namespace texmod {
inline void check(cudaError_t code, const char *what, const char *file, int line) {
  texmod_checkRuntime(code, what, file, line);
}
template <class Result> void check(Result code, const char *what, const char *file, int line) {
  texmod_check(int(code), "", what, file, line);
}
} // namespace texmod

#define checkCudaErrors(call) texmod::check((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) TEXMOD_CHECK_RUNTIME(cudaGetLastError(), message)

inline bool checkCmdLineFlag(int argc, const char **argv, const char *name) {
  return texmod_option(argc, argv, name) != nullptr;
}
inline int getCmdLineArgumentInt(int argc, const char **argv, const char *name) {
  const char *text = texmod_option(argc, argv, name);
  return text ? atoi(text) : 0;
}
inline float getCmdLineArgumentFloat(int argc, const char **argv, const char *name) {
  const char *text = texmod_option(argc, argv, name);
  return text ? float(atof(text)) : 0;
}
/// The value points into argv.
inline bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **value) {
  *value = const_cast<char *>(texmod_option(argc, argv, name));
  return *value != nullptr;
}

inline int gpuGetMaxGflopsDeviceId() { return texmod_fastestDevice(); }
inline int gpuDeviceInit(int device) { return texmod_chooseDevice(0, nullptr, device < 0 ? 0 : device); }
inline int findCudaDevice(int argc, const char **argv) {
  return texmod_chooseDevice(argc, argv, texmod_fastestDevice());
}

/// Whether the current device has at least this compute capability.
inline bool checkCudaCapabilities(int major, int minor) {
  int device = 0;
  cudaDeviceProp properties;
  checkCudaErrors(cudaGetDevice(&device));
  checkCudaErrors(cudaGetDeviceProperties(&properties, device));
  return properties.major > major || (properties.major == major && properties.minor >= minor);
}

/// The single-precision cores of one multiprocessor.
inline int _ConvertSMVer2Cores(int major, int minor) {
  return major == 3 ? 192 : major == 7 || ((major == 6 || major == 8) && minor == 0) ? 64 : 128;
}
}

#endif
