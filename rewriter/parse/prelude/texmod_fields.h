// Must come before the toolkit's headers: gives cudaDeviceProp back the fields that CUDA 13 removed, by adding
// them to the declarator of one that stayed. texmod_legacy.h ends the macro.
#pragma clang system_header

#if TEXMOD_TOOLKIT >= 13000
#define sharedMemPerBlockOptin                                                                                         \
  sharedMemPerBlockOptin;                                                                                              \
  int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,            \
      singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif
