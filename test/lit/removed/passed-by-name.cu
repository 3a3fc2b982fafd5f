// RUN: %migrate --unchanged --no-compile | FileCheck %s
// CHECK: main.cu:[[@LINE+3]]:9: warning: the arguments of 'cudaGraphGetEdges' changed in CUDA 13, and its calls through this name were not checked
template <class Call, class... Arguments> void check(Call call, Arguments... arguments) { call(arguments...); }
void count(cudaGraph_t graph, size_t *edges) {
  check(cudaGraphGetEdges, graph, nullptr, nullptr, edges);
}
