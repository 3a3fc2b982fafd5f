// RUN: %migrate --exit=1 -- -DUNRELATED | FileCheck %s
// RUN: not tex-modernize --check %t/list.cu -- -DDim=2 2>&1 | grep -e '-DDim would change the text of the shim'
// CHECK: field.cu:{{.*}} error: an edit is needed here
// CHECK: list.cu:{{.*}} error: a reference cannot be made from a list of its fields
// CHECK: macro.cu:1:9: error: the macro 'bindTexture' would replace a name in the migrated code
//--- field.cu
#include <cstdio>
struct Options { int normalized; };
texture<float> line;
template <class S> void show(const S &s) { printf("%d", s.normalized); }
void both(Options options) { show(options); show(line); }
//--- list.cu
textureReference defaults = {0, cudaFilterModeLinear};
//--- macro.cu
#define bindTexture(t, p) cudaBindTexture(0, t, p)
texture<float> line;
void attach(float *p) { bindTexture(line, p); }
