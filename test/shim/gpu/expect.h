// What the GPU tests share. Each is a program of its own that needs only the CUDA runtime.
#ifndef TEXMOD_TEST_EXPECT_H
#define TEXMOD_TEST_EXPECT_H

#include <cstdio>
#include <initializer_list>
#include <vector>

static int failures;

/// Counts and reports a condition that does not hold, and gives its value.
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define EXPECT_OK(call) EXPECT((call) == cudaSuccess)

inline bool expect(bool holds, const char *text, int line) {
  if (!holds && ++failures <= 40)
    std::printf("line %d: expected %s\n", line, text);
  return holds;
}

/// The exit status: 77 without a GPU.
inline int run(std::initializer_list<void (*)()> tests) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("no GPU");
    return 77;
  }
  for (auto test : tests) {
    test();
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT_OK(cudaGetLastError());
  }
  std::printf("%d failures\n", failures);
  return failures != 0;
}

template <class T> T *upload(const std::vector<T> &values) {
  T *device = nullptr;
  EXPECT_OK(cudaMalloc(&device, values.size() * sizeof(T)));
  EXPECT_OK(cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  EXPECT_OK(cudaDeviceSynchronize());
  return device;
}

/// Waits for every stream first.
template <class T> std::vector<T> download(const T *device, size_t count) {
  std::vector<T> values(count);
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_OK(cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

/// 0, 1, 2, ... in device memory.
inline float *ramp(size_t count) {
  std::vector<float> values(count);
  for (size_t index = 0; index < count; ++index)
    values[index] = static_cast<float>(index);
  return upload(values);
}

/// Keeps a stream busy for about a tenth of a second, so that what follows is still queued when the host goes on.
static __global__ void stall() {
  for (const long long start = clock64(); clock64() - start < 200000000;) {
  }
}

inline cudaStream_t stalledStream() {
  cudaStream_t stream = nullptr;
  EXPECT_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  stall<<<1, 1, 0, stream>>>();
  return stream;
}

#endif
