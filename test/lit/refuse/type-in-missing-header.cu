// RUN: %migrate --invalid-input --exit=1 | FileCheck %s
// The binds must not be renamed while their textures stay as they are.
#include "sdk.h"
#define BIND(name, data) cudaBindTexture(0, name, data, 16)
sdk_texture_t positions;
void run(float4 *data) {
  cudaBindTexture(0, positions, data, 16);
  // CHECK: main.cu:[[@LINE-1]]:3: error: the texture or surface of this call could not be parsed
  // CHECK: note: 'sdk.h' was not found; name its folder with -I
  BIND(positions, data);
  // CHECK: main.cu:[[@LINE-1]]:3: error: the texture or surface of this call could not be parsed
  SDK_CHECK(cudaUnbindTexture(sdk_texture));
  // CHECK: main.cu:[[@LINE-1]]:13: error: the texture or surface of this call could not be parsed
}
