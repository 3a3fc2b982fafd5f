// Must come before the toolkit's headers: gives cudaDeviceProp back the fields that CUDA 13 removed, by adding
// them to the declarator of one that stayed. texmod_legacy.h ends the macro.

// Under clang-tidy the version is not known yet; a header that went at the same time tells it.
#if TEXMOD_TOOLKIT >= 13000 || (!defined(TEXMOD_TOOLKIT) && !__has_include(<texture_fetch_functions.h>))
#define sharedMemPerBlockOptin                                                                                         \
  sharedMemPerBlockOptin;                                                                                              \
  int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,            \
      singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif
