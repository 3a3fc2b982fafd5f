// Stand-ins for the checks, the options and the choice of device in the SDK's cutil headers.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_CUTIL_CHECKS_H
#define TEXMOD_CUTIL_CHECKS_H

#include "sdk_common.h"

#include <math.h>

typedef enum CUTBoolean { CUTFalse = 0, CUTTrue = 1 } CUTBoolean;

#define cutilSafeCall(call) TEXMOD_CHECK_RUNTIME(call, #call)
#define cutilSafeCallNoSync(call) TEXMOD_CHECK_RUNTIME(call, #call)
#define cutilSafeThreadSync() TEXMOD_CHECK_RUNTIME(cudaDeviceSynchronize(), "a kernel")
#define cutilCheckMsg(message) TEXMOD_CHECK_RUNTIME(cudaGetLastError(), message)
#define cutilCheckMsgAndSync(message) (cutilCheckMsg(message), TEXMOD_CHECK_RUNTIME(cudaDeviceSynchronize(), message))
#define cufftSafeCall(call) texmod_check((int)(call), "", #call, __FILE__, __LINE__)
#define cutilDrvSafeCall(call) texmod_check((int)(call), "", #call, __FILE__, __LINE__)
#define cutilDrvSafeCallNoSync(call) texmod_check((int)(call), "", #call, __FILE__, __LINE__)
#define cutilCondition(holds) texmod_check(!(holds), "", #holds, __FILE__, __LINE__)
#define cutilCheckError(call) texmod_check(!(call), "", #call, __FILE__, __LINE__)
#define cutilSafeMalloc(call) texmod_check(!(call), "", #call, __FILE__, __LINE__)
#define cutilDeviceSynchronize() cudaDeviceSynchronize()
#define cutilDeviceReset() cudaDeviceReset()
#define cutGetMaxGflopsDeviceId() texmod_fastestDevice()
#define cutilDeviceInit(argc, argv) texmod_chooseDevice(argc, (const char *const *)(argv), 0)
#define cutilChooseCudaDevice(argc, argv) texmod_chooseDevice(argc, (const char *const *)(argv), texmod_fastestDevice())
#define cutilExit(argc, argv) exit(EXIT_SUCCESS)

// These are blocks, since programs often leave out the semicolon after them.
// clang-format off
#define CUDA_SAFE_CALL(call) { TEXMOD_CHECK_RUNTIME(call, #call); }
#define CUDA_SAFE_CALL_NO_SYNC(call) { TEXMOD_CHECK_RUNTIME(call, #call); }
#define CUDA_SAFE_THREAD_SYNC() { cutilSafeThreadSync(); }
#define CU_SAFE_CALL(call) { cutilDrvSafeCall(call); }
#define CU_SAFE_CALL_NO_SYNC(call) { cutilDrvSafeCall(call); }
#define CUFFT_SAFE_CALL(call) { cufftSafeCall(call); }
#define CUT_SAFE_CALL(call) { cutilCheckError(call); }
#define CUT_SAFE_MALLOC(call) { cutilSafeMalloc(call); }
#define CUT_CONDITION(holds) { cutilCondition(holds); }
#define CUT_CHECK_ERROR(message) { cutilCheckMsg(message); }
#define CUT_DEVICE_INIT(...) { texmod_chooseDevice(TEXMOD_ARGUMENTS(__VA_ARGS__), 0); }
#define CUT_EXIT(argc, argv) { exit(EXIT_SUCCESS); }
// clang-format on

// CUT_DEVICE_INIT first took nothing, and later argc and argv.
#define TEXMOD_ARGUMENTS(...) TEXMOD_FIRST_TWO(__VA_ARGS__ + 0, 0, 0)
#define TEXMOD_FIRST_TWO(argc, argv, ...) argc, (const char *const *)(argv)

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

static __inline CUTBoolean cutCheckCmdLineFlag(int argc, const char **argv, const char *name) {
  return texmod_option(argc, argv, name) ? CUTTrue : CUTFalse;
}
static __inline CUTBoolean cutGetCmdLineArgumenti(int argc, const char **argv, const char *name, int *value) {
  const char *text = texmod_option(argc, argv, name);
  return text && *text ? (*value = atoi(text), CUTTrue) : CUTFalse;
}
static __inline CUTBoolean cutGetCmdLineArgumentf(int argc, const char **argv, const char *name, float *value) {
  const char *text = texmod_option(argc, argv, name);
  return text && *text ? (*value = (float)atof(text), CUTTrue) : CUTFalse;
}
/// The value is a copy, for cutFree.
static __inline CUTBoolean cutGetCmdLineArgumentstr(int argc, const char **argv, const char *name, char **value) {
  const char *text = texmod_option(argc, argv, name);
  *value = text ? (char *)malloc(strlen(text) + 1) : NULL;
  return *value ? (memcpy(*value, text, strlen(text) + 1), CUTTrue) : CUTFalse;
}
static __inline void cutFree(void *memory) { free(memory); }

static __inline CUTBoolean cutComparefe(const float *reference, const float *data, unsigned count, float epsilon) {
  unsigned index = 0;
  while (index < count && fabs(reference[index] - data[index]) <= epsilon)
    ++index;
  return index == count ? CUTTrue : CUTFalse;
}
static __inline CUTBoolean cutComparef(const float *reference, const float *data, unsigned count) {
  return cutComparefe(reference, data, count, 0);
}
static __inline CUTBoolean cutComparei(const int *reference, const int *data, unsigned count) {
  return memcmp(reference, data, count * sizeof(int)) == 0 ? CUTTrue : CUTFalse;
}
/// Whether the norm of the difference is below `epsilon` times that of the reference.
static __inline CUTBoolean cutCompareL2fe(const float *reference, const float *data, unsigned count, float epsilon) {
  double error = 0, norm = 0;
  unsigned index;
  for (index = 0; index < count; ++index) {
    error += ((double)reference[index] - data[index]) * ((double)reference[index] - data[index]);
    norm += (double)reference[index] * reference[index];
  }
  return sqrt(error) < epsilon * sqrt(norm) ? CUTTrue : CUTFalse;
}

#endif
