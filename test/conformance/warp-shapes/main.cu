// Shuffles and votes without a mask, in each shape of control flow that tells the masks apart. The expected output is
// that of CUDA 11.8's PTX for compute_60, which has the old instructions.
#include <cstdio>

#define LANE int(threadIdx.x)

__device__ int sum(int value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor(value, step);
  return value;
}
__device__ __noinline__ int slow(int value) {
  for (int turn = 0; turn < value % 7; ++turn) value = value * 3 + turn;
  return value;
}

__global__ void converged(int *out, int) { out[LANE] = sum(LANE) + __shfl(LANE * 3, 5) + __shfl_up(LANE, 2, 8); }
__global__ void afterReturns(int *out, int) {
  if (LANE >= 20) return;
  out[LANE] = __ballot(LANE % 3 == 0) + __shfl(LANE, 7);
}
__global__ void afterDivergentCall(int *out, int) {
  int value = LANE;
  if (LANE % 2) value = slow(value);
  out[LANE] = __shfl_xor(value, 1);
}
__global__ void afterDivergentLoop(int *out, int) {
  int value = 0;
  for (int turn = 0; turn < LANE; ++turn) value += turn;
  out[LANE] = __shfl_down(value, 1);
}
__global__ void afterBreak(int *out, int count) {
  int value = 1;
  for (int turn = 0; turn < count; ++turn) {
    value = value * 5 + LANE;
    if (value % 11 == 3) break;
  }
  out[LANE] = __shfl_xor(value, 16);
}
__global__ void raggedTurn(int *out, int count) {
  for (int index = LANE; index < count; index += 32) out[LANE] += __popc(__ballot(index % 2));
}
__global__ void inOneArm(int *out, int) {
  if (LANE < 8) out[LANE] = __shfl(LANE * LANE, 7 - LANE) + __all(LANE < 8) + __any(LANE > 20);
}
__global__ void beforeBarrier(int *out, int) {
  int value = LANE;
  if (LANE < 16) value += __shfl_xor(value, 8);
  __syncthreads();
  out[LANE] = value;
}
__global__ void inBothArms(int *out, int) {
  if (LANE % 4 == 0)
    out[LANE] = __ballot(LANE > 9);
  else
    out[LANE] = slow(__popc(__ballot(LANE < 23)));
}
__global__ void bareVotes(int *out, int) { out[LANE] = any(LANE == 3) + 2 * all(LANE < 9) + 4 * __popc(ballot(LANE > 20)); }
__global__ void inPtx(int *out, int) {
  int value = LANE, votes = 0;
  asm volatile("{ .reg .pred p; .reg .s32 r; shfl.up.b32 r|p, %0, 1, 0; @p add.s32 %0, %0, r; }" : "+r"(value));
  if (LANE < 12)
    asm volatile("{ .reg .pred p;\n\t"
                 "setp.gt.s32 p, %1, 6; vote.ballot.b32 %0, p; }"
                 : "=r"(votes)
                 : "r"(value));
  __syncthreads();
  out[LANE] = value + votes;
}

void run(const char *name, void (*kernel)(int *, int)) {
  int *device, host[32];
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  kernel<<<1, 32>>>(device, 45);
  printf("%s: %s", name, cudaGetErrorName(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost)));
  for (int value : host) printf(" %d", value);
  printf("\n");
}

#define RUN(kernel) run(#kernel, kernel)
int main() {
  RUN(converged), RUN(afterReturns), RUN(afterDivergentCall), RUN(afterDivergentLoop), RUN(afterBreak), RUN(raggedTurn);
  RUN(inOneArm), RUN(beforeBarrier), RUN(inBothArms), RUN(bareVotes), RUN(inPtx);
}
