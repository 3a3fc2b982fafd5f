// RUN: %migrate --exit=1 | FileCheck %s
namespace cu { using ::cudaUnbindTexture; }
texture<float> table;
void done() { cu::cudaUnbindTexture<float>(table); }
// CHECK: main.cu:[[@LINE-1]]:19: error: the edited code would still use 'cudaUnbindTexture'
