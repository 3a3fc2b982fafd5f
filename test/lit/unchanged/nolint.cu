// RUN: %migrate --unchanged --no-compile | FileCheck %s
// RUN: %migrate --unchanged --no-compile --checks=-texmod-texture-reference | FileCheck %s --check-prefix=OFFCHECK
// CHECK: 1 texture left as before
// OFFCHECK: nothing to do
texture<float> tex; // NOLINT(texmod-texture-*)
// NOLINTNEXTLINE
void wait() { cudaThreadSynchronize(); }
// NOLINTBEGIN(texmod-removed-api)
void stop() { cudaThreadExit(); }
// NOLINTEND(texmod-removed-api)
