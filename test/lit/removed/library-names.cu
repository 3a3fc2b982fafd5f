// RUN: %migrate --invalid-input --no-compile | FileCheck --implicit-check-not=warning: %s
// A name in the style of the toolkit's libraries that nothing declares, where no missing header could.
// CHECK: whole.cu:2:42: warning: 'CUFFT_NO_SUCH_RESULT' is not declared; if it was part of CUDA, this toolkit lacks it
// CHECK: whole.cu:3:14: warning: 'cusparseNoSuchCall' is not declared
// CHECK: whole.cu:6:{{.*}} warning: 'thrust::no_such_base' is not declared
//--- lacking.cu
#include "wrappers.h"
texture<float> line;
void run() { cudaSafeCall(0); }
//--- whole.cu
texture<float> line;
bool failed(int code) { return code ==   CUFFT_NO_SUCH_RESULT; }
void run() { cusparseNoSuchCall(); }
int size = BLOCK_SIZE;
namespace thrust {}
struct Twice : thrust::no_such_base<float> {};
