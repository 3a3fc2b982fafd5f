// A corrected bind of misaligned memory reads exactly what a plain bind of the same texels, aligned, reads.
#include "expect.h"

#include <texmod/texmod.h>

namespace {

const int Margin = 3, StepsPerTexel = 3;
const size_t PoolBytes = 1 << 16;
long comparisons;

/// Counts, in `tally`, the reads that differ and those that are not 0.
template <class T> __device__ void compare(const T &a, const T &b, unsigned *tally) {
  const auto *left = reinterpret_cast<const unsigned char *>(&a), *right = reinterpret_cast<const unsigned char *>(&b);
  unsigned different = 0, set = 0;
  for (size_t index = 0; index < sizeof(T); ++index) {
    different |= left[index] ^ right[index];
    set |= left[index];
  }
  if (different)
    atomicAdd(&tally[0], 1);
  if (set)
    atomicAdd(&tally[1], 1);
}

template <class Handle> __global__ void compareLines(Handle corrected, Handle aligned, unsigned *tally) {
  const int x = static_cast<int>(blockIdx.x) - Margin;
  compare(tex1Dfetch(corrected, x), tex1Dfetch(aligned, x), tally);
}

template <class Handle> __global__ void compareImages(Handle corrected, Handle aligned, float2 unit, unsigned *tally) {
  const float x = (static_cast<float>(blockIdx.x) / StepsPerTexel - Margin) * unit.x;
  const float y = (static_cast<float>(threadIdx.x) / StepsPerTexel - Margin) * unit.y;
  compare(tex2D(corrected, x, y), tex2D(aligned, x, y), tally);
}

/// Bytes from 1 to 63, which make finite floats and halves at any offset.
struct Memory {
  char *pool, *aligned;
  unsigned *tally = upload(std::vector<unsigned>(2));

  Memory() {
    std::vector<char> bytes(PoolBytes);
    unsigned state = 1;
    for (char &byte : bytes)
      byte = static_cast<char>(1 + ((state = state * 1664525 + 1013904223) >> 16) % 63);
    pool = upload(bytes);
    aligned = upload(bytes);
  }

  bool readsAgree() {
    const std::vector<unsigned> counts = download(tally, 2);
    EXPECT_OK(cudaMemset(tally, 0, 2 * sizeof(unsigned)));
    return EXPECT(counts[0] == 0) && EXPECT(counts[1] > 0);
  }
};

std::vector<size_t> offsetsFor(size_t texel) {
  return {0, 1, texel, 3 * texel, 32, 256, 512 - texel, 512, 512 + texel};
}

template <class T, cudaTextureReadMode Mode>
void compareLinear(Memory &memory, cudaChannelFormatDesc desc, size_t texel) {
  static texmod::Texture<T, 1, Mode> corrected, aligned;
  for (size_t offset : offsetsFor(texel))
    for (size_t width : {1, 2, 31, 128, 1000}) {
      size_t reported = 99;
      EXPECT_OK(cudaMemcpy(memory.aligned, memory.pool + offset, width * texel, cudaMemcpyDeviceToDevice));
      EXPECT_OK(texmod::bindTexture(nullptr, aligned, memory.aligned, desc, width * texel));
      EXPECT_OK(texmod::bindTextureAligned(&reported, corrected, memory.pool + offset, desc, width * texel));
      EXPECT(reported == 0);
      compareLines<<<width + 2 * Margin, 1>>>(corrected.handle(), aligned.handle(), memory.tally);
      ++comparisons;
      if (!memory.readsAgree())
        std::printf("  1D: texel %zu, offset %zu, width %zu\n", texel, offset, width);
    }
}

template <class Texture>
void compareSamplers(Memory &memory, Texture &corrected, Texture &aligned, size_t width, size_t height, bool filters) {
  for (int filter = 0; filter <= static_cast<int>(filters); ++filter)
    for (int normalized = 0; normalized < 2; ++normalized)
      for (auto mode : {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder}) {
        for (Texture *texture : {&corrected, &aligned}) {
          texture->filterMode = filter ? cudaFilterModeLinear : cudaFilterModePoint;
          texture->normalized = normalized;
          texture->addressMode[0] = texture->addressMode[1] = mode;
        }
        const float2 unit = normalized ? make_float2(1.0f / width, 1.0f / height) : make_float2(1, 1);
        compareImages<<<(width + 2 * Margin) * StepsPerTexel, (height + 2 * Margin) * StepsPerTexel>>>(
            corrected.handle(), aligned.handle(), unit, memory.tally);
        ++comparisons;
      }
}

template <class T, cudaTextureReadMode Mode>
void comparePitched(Memory &memory, cudaChannelFormatDesc desc, size_t texel) {
  static texmod::Texture<T, 2, Mode> corrected, aligned;
  const bool filters = Mode == cudaReadModeNormalizedFloat || desc.f == cudaChannelFormatKindFloat;
  for (size_t offset : offsetsFor(texel))
    for (size_t width : {1, 7, 32, 129})
      for (size_t height : {1, 5}) {
        const size_t row = width * texel, wide = (row + 511) / 512 * 512;
        for (size_t pitch : {row, row + 1, wide}) {
          size_t reported = 99;
          EXPECT_OK(
              cudaMemcpy2D(memory.aligned, wide, memory.pool + offset, pitch, row, height, cudaMemcpyDeviceToDevice));
          EXPECT_OK(texmod::bindTexture2D(nullptr, aligned, memory.aligned, desc, width, height, wide));
          EXPECT_OK(
              texmod::bindTexture2DAligned(&reported, corrected, memory.pool + offset, desc, width, height, pitch));
          EXPECT(reported == 0);
          compareSamplers(memory, corrected, aligned, width, height, filters);
          if (!memory.readsAgree())
            std::printf("  2D: texel %zu, offset %zu, %zu x %zu, pitch %zu\n", texel, offset, width, height, pitch);
        }
      }
}

template <class T, cudaTextureReadMode Mode = cudaReadModeElementType>
void compareType(Memory &memory, cudaChannelFormatDesc desc = cudaCreateChannelDesc<T>()) {
  const size_t texel = (desc.x + desc.y + desc.z + desc.w) / 8;
  compareLinear<T, Mode>(memory, desc, texel);
  comparePitched<T, Mode>(memory, desc, texel);
}

void readsAsIfAligned() {
  Memory memory;
  compareType<float>(memory);
  compareType<float>(memory, cudaCreateChannelDescHalf());
  compareType<float2>(memory);
  compareType<float4>(memory);
  compareType<unsigned char>(memory);
  compareType<short2>(memory);
  compareType<int>(memory);
  compareType<uchar4, cudaReadModeNormalizedFloat>(memory);
  compareType<short, cudaReadModeNormalizedFloat>(memory);
  std::printf("%ld pairs of bindings compared\n", comparisons);
}

texmod::Texture<float> line;

__global__ void fetch(texmod::Handle<float> texture, int x, float *out) { *out = tex1Dfetch(texture, x); }
__global__ void store(float *cell, float value) { *cell = value; }

void followsWritesToTheSource() {
  float *data = ramp(100), *out = ramp(2);
  cudaStream_t stream = stalledStream();
  EXPECT_OK(texmod::bindTextureAligned(nullptr, line, data + 5, 40));
  fetch<<<1, 1, 0, stream>>>(line.handle(stream), 1, out);
  store<<<1, 1, 0, stream>>>(data + 6, -1);
  fetch<<<1, 1, 0, stream>>>(line.handle(stream), 1, out + 1);
  EXPECT(download(out, 2) == std::vector<float>({6, -1}));
}

void queuedLaunchesKeepTheirBindings() {
  const int count = 40; // More streams than a binding keeps copies for.
  float *data = ramp(1000), *out = ramp(2 * count);
  std::vector<float> expected;
  for (int index = 0; index < count; ++index) {
    cudaStream_t stream = stalledStream();
    for (int first : {index + 1, index + 300}) {
      EXPECT_OK(texmod::bindTextureAligned(nullptr, line, data + first, first * sizeof(float)));
      fetch<<<1, 1, 0, stream>>>(line.handle(stream), 0, out + expected.size());
      expected.push_back(static_cast<float>(first));
    }
    EXPECT_OK(cudaStreamDestroy(stream));
  }
  EXPECT_OK(texmod::unbindTexture(line));
  EXPECT(download(out, 2 * count) == expected);
}

void endsWithTheAllocation() {
  float *data = ramp(100), *out = ramp(2);
  EXPECT_OK(texmod::bindTextureAligned(nullptr, line, data + 5));
  fetch<<<1, 1>>>(line.handle(), 94, out);
  fetch<<<1, 1>>>(line.handle(), 95, out + 1);
  EXPECT(download(out, 2) == std::vector<float>({99, 0}));
}

void toleratesAFreedSource() {
  float *data = ramp(8 << 20);
  EXPECT_OK(texmod::bindTextureAligned(nullptr, line, data + 5));
  EXPECT_OK(cudaFree(data));
  (void)line.handle();
  EXPECT_OK(cudaGetLastError());
}

void givesALargeCopyBack() {
  const size_t count = 16 << 20;
  float *data = ramp(count), *out = ramp(1);
  size_t bound = 0, unbound = 0, total = 0;
  EXPECT_OK(texmod::bindTextureAligned(nullptr, line, data + 1));
  fetch<<<1, 1>>>(line.handle(), count - 2, out);
  EXPECT_OK(cudaMemGetInfo(&bound, &total));
  EXPECT_OK(texmod::unbindTexture(line));
  EXPECT_OK(cudaMemGetInfo(&unbound, &total));
  EXPECT(unbound >= bound + count * sizeof(float));
  EXPECT(download(out, 1)[0] == count - 1);
}

void survivesAReset() {
  EXPECT_OK(texmod::bindTextureAligned(nullptr, line, ramp(100) + 5));
  EXPECT(line.object() != 0);
  EXPECT_OK(cudaDeviceReset());
  EXPECT(line.object() == 0);
  endsWithTheAllocation();
}

} // namespace

int main() {
  return run({readsAsIfAligned, followsWritesToTheSource, queuedLaunchesKeepTheirBindings, endsWithTheAllocation,
              toleratesAFreedSource, givesALargeCopyBack, survivesAReset});
}
