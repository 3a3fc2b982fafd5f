// RUN: %migrate --exit=1 | FileCheck %s
// A program that loads the runtime itself has variables of the old names.
namespace loaded {
cudaError_t (*cudaUnbindTexture)(const textureReference *);
// CHECK: main.cu:[[@LINE-1]]:15: error: the program declares its own 'cudaUnbindTexture'
}
