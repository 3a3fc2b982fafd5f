// The runtime calls whose arguments CUDA 13 changed, and the intrinsics whose arguments choose their successor.
#include "support.h"

__global__ void convert(float *out, int big, unsigned wide) {
  out[0] = mulhi(-big, big);
  out[1] = mulhi(wide, wide) % 1000;
  out[2] = float2int(out[2] + 0.75f);
  out[3] = float2int(out[3] + 0.75f, cudaRoundNearest);
  out[4] = int2float(big + 1, cudaRoundPosInf) - big;
}

int main() {
  float *values;
  cudaMallocManaged(&values, 4096);
  for (int index = 0; index < 5; ++index) values[index] = index;
  status("advise", cudaMemAdvise(values, 4096, cudaMemAdviseSetPreferredLocation, 0));
  status("to the device", cudaMemPrefetchAsync(values, 4096, 0));
  convert<<<1, 1>>>(values, 1 << 30, 3000000000u);
  status("to the host", cudaMemPrefetchAsync(values, 4096, cudaCpuDeviceId, 0));
  dump("converted", values, 5);
  int last = 7;
  cudaMemRangeGetAttribute(&last, sizeof last, cudaMemRangeAttributeLastPrefetchLocation, values, 4096);

  cudaGraph_t graph;
  cudaGraphNode_t nodes[2];
  size_t edges = 0, before = 0;
  cudaGraphCreate(&graph, 0);
  for (cudaGraphNode_t &node : nodes) cudaGraphAddEmptyNode(&node, graph, nullptr, 0);
  status("edge", cudaGraphAddDependencies(graph, nodes, nodes + 1, 1));
  cudaGraphGetEdges(graph, nullptr, nullptr, &edges);
  cudaGraphNodeGetDependencies(nodes[1], nullptr, &before);
  printf("last prefetch %d, edges %zu, dependencies %zu\n", last, edges, before);
}
