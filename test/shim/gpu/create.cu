// Pins each rule of createTextureObject: what the runtime answers, what the texture then reads, and the explanation.
#include "expect.h"

#include <texmod/create.h>

#include <cstring>
#include <string>

namespace {

using Format = cudaChannelFormatDesc;
const Format Byte = cudaCreateChannelDesc<unsigned char>(), Int = cudaCreateChannelDesc<int>(),
             Float = cudaCreateChannelDesc<float>(), Uint2 = cudaCreateChannelDesc<uint2>(),
             Uint4 = cudaCreateChannelDesc<uint4>();
const size_t PoolBytes = 8192;

float *pool() {
  static float *memory = ramp(PoolBytes / sizeof(float));
  return memory;
}

/// The arguments of one call. As made, they give nothing to explain.
struct Call {
  cudaResourceDesc resource = {};
  cudaTextureDesc sampler = {};
  cudaResourceViewDesc view = {};
  bool hasView = false;
  cudaTextureObject_t object = 0;

  explicit Call(cudaResourceType type) {
    resource.resType = type;
    for (cudaTextureAddressMode &mode : sampler.addressMode)
      mode = cudaAddressModeClamp;
  }

  Call viewed(unsigned format, size_t width, size_t height, size_t depth) const {
    Call call = *this;
    call.hasView = true;
    call.view.format = static_cast<cudaResourceViewFormat>(format);
    call.view.width = width;
    call.view.height = height;
    call.view.depth = depth;
    return call;
  }

  cudaError_t create() {
    const cudaError_t result = texmod::createTextureObject(&object, &resource, &sampler, hasView ? &view : nullptr);
    EXPECT(cudaGetLastError() == result);
    return result;
  }
};

Call linear(Format format, size_t bytes = PoolBytes, void *memory = pool()) {
  Call call(cudaResourceTypeLinear);
  call.resource.res.linear = {memory, format, bytes};
  return call;
}

Call pitched(size_t width = 8, size_t height = 8, size_t pitch = 32, void *memory = pool()) {
  Call call(cudaResourceTypePitch2D);
  call.resource.res.pitch2D = {memory, Float, width, height, pitch};
  return call;
}

Call array(Format format, size_t height = 8, size_t depth = 0, unsigned flags = 0) {
  Call call(cudaResourceTypeArray);
  EXPECT_OK(cudaMalloc3DArray(&call.resource.res.array.array, &format, make_cudaExtent(8, height, depth), flags));
  return call;
}

/// Level 0 holds 0 to 63, and level 1 starts at 100.
Call mipmaps() {
  Call call(cudaResourceTypeMipmappedArray);
  EXPECT_OK(cudaMallocMipmappedArray(&call.resource.res.mipmap.mipmap, &Float, make_cudaExtent(8, 8, 0), 2));
  for (size_t level = 0; level < 2; ++level) {
    const size_t side = 8 >> level;
    cudaArray_t texels = nullptr;
    EXPECT_OK(cudaGetMipmappedArrayLevel(&texels, call.resource.res.mipmap.mipmap, level));
    EXPECT_OK(
        cudaMemcpy2DToArray(texels, 0, 0, pool() + 100 * level, 4 * side, 4 * side, side, cudaMemcpyDeviceToDevice));
  }
  call.sampler.normalizedCoords = 1;
  call.sampler.maxMipmapLevelClamp = 1;
  return call;
}

bool says(const char *words) {
  const std::string detail = texmod::lastErrorDetail();
  return *words ? detail.find(words) != std::string::npos : detail.empty();
}

cudaTextureObject_t expectAnswer(int line, Call call, cudaError_t code, const char *words) {
  const cudaError_t result = call.create();
  if (!expect(result == code && says(words), words, line))
    std::printf("  got %s: %s\n", cudaGetErrorName(result), texmod::lastErrorDetail());
  return call.object;
}
#define ANSWERS(...) expectAnswer(__LINE__, __VA_ARGS__)
#define INVALID(call, words) ANSWERS(call, cudaErrorInvalidValue, words)
#define ACCEPTED(call, words) ANSWERS(call, cudaSuccess, words)

__global__ void sample(cudaTextureObject_t object, float x, float y, float level, float *out) {
  *out = tex2DLod<float>(object, x, y, level);
}
__global__ void fetch(cudaTextureObject_t object, int x, float *out) { *out = tex1Dfetch<float>(object, x); }

float at(cudaTextureObject_t object, float x, float y, float level = 0) {
  static float *out = ramp(1);
  sample<<<1, 1>>>(object, x, y, level, out);
  return download(out, 1)[0];
}

float at(cudaTextureObject_t object, int x) {
  static float *out = ramp(1);
  fetch<<<1, 1>>>(object, x, out);
  return download(out, 1)[0];
}

void missingArguments() {
  Call call = linear(Float);
  EXPECT(texmod::createTextureObject(nullptr, &call.resource, &call.sampler, nullptr) && says("object is null"));
  EXPECT(texmod::createTextureObject(&call.object, nullptr, &call.sampler, nullptr) && says("resDesc is null"));
  EXPECT(texmod::createTextureObject(&call.object, &call.resource, nullptr, nullptr) && says("texDesc is null"));
  ANSWERS(Call(cudaResourceTypeArray), cudaErrorInvalidResourceHandle, "the array in resDesc is null");
  ANSWERS(Call(cudaResourceTypeMipmappedArray), cudaErrorInvalidResourceHandle, "the array in resDesc is null");
  std::memset(&call.resource.resType, 1, sizeof call.resource.resType);
  INVALID(call, "no cudaResourceType");
  call = pitched();
  std::memset(&call.sampler.addressMode[1], 1, sizeof call.sampler.addressMode[1]);
  INVALID(call, "addressMode[1] is 16843009");
  call = pitched();
  std::memset(&call.sampler.filterMode, 1, sizeof call.sampler.filterMode);
  INVALID(call, "filterMode is 16843009");
}

void refusedMemory() {
  ACCEPTED(linear(Float), "");
  ACCEPTED(pitched(), "");
  INVALID(linear(Float, 64, nullptr), "devPtr is null");
  INVALID(linear(Float, 64, pool() + 64), "256 bytes past a multiple of textureAlignment");
  INVALID(pitched(8, 8, 32, pool() + 1), "4 bytes past");
  INVALID(linear(Float, size_t(1) << 40), "sizeInBytes is 1099511627776");
  ANSWERS(linear({32, 32, 32, 0, cudaChannelFormatKindFloat}), cudaErrorInvalidChannelDescriptor, "32-32-32-0 float");
  INVALID(pitched(8, 8, 48), "pitchInBytes is 48, not a multiple");
  INVALID(pitched(200000, 1, 1 << 20), "width is 200000, but the limit");
  INVALID(pitched(8, 200000), "height is 200000, but the limit");
  INVALID(pitched(8, 2, 1 << 24), "pitchInBytes is 16777216, but the limit");
}

void refusedReadModes() {
  for (Call call : {linear(Byte), array(Byte)}) {
    call.sampler.filterMode = cudaFilterModeLinear;
    ANSWERS(call, cudaErrorInvalidFilterSetting, "8-0-0-0 unsigned are read as integers");
    call.sampler.readMode = cudaReadModeNormalizedFloat;
    EXPECT_OK(call.create());
  }
  for (Call call : {linear(Int), linear(Float), array(cudaCreateChannelDescHalf())}) {
    call.sampler.readMode = cudaReadModeNormalizedFloat;
    ANSWERS(call, cudaErrorInvalidNormSetting, "needs 8- or 16-bit integers");
  }
  Call blocks = array(Uint4).viewed(cudaResViewFormatUnsignedBlockCompressed7, 32, 32, 0);
  blocks.sampler.readMode = cudaReadModeNormalizedFloat;
  ANSWERS(blocks, cudaErrorInvalidNormSetting, "whatever the view's format");
  blocks.sampler.readMode = cudaReadModeElementType;
  blocks.sampler.filterMode = cudaFilterModeLinear;
  ANSWERS(blocks, cudaErrorInvalidFilterSetting, "whatever the view's format");
  ANSWERS(array(cudaCreateChannelDesc<cudaChannelFormatKindUnsignedBlockCompressed7>()), cudaErrorInvalidNormSetting,
          "needs cudaReadModeNormalizedFloat");
}

/// A view with the wrong depth is always refused, so the text shows whether the format was judged as the runtime does.
void everyViewFormat() {
  int accepted = 0;
  for (Format format : {Byte, Float, Uint2, Uint4, cudaCreateChannelDesc<short>(), cudaCreateChannelDesc<int2>(),
                        cudaCreateChannelDesc<ushort4>(), cudaCreateChannelDesc<float4>()}) {
    const Call base = array(format);
    for (unsigned kind = 0; kind <= cudaResViewFormatUnsignedBlockCompressed7 + 1; ++kind) {
      const size_t side = kind >= cudaResViewFormatUnsignedBlockCompressed1 ? 32 : 8;
      const bool suits = base.viewed(kind, side, side, 0).create() == cudaSuccess;
      accepted += suits;
      EXPECT(suits ? says("") : says("the view's format") || says("one for each block"));
      EXPECT(base.viewed(kind, side, side, 1).create() == cudaErrorInvalidValue && says("depth is 1") == suits);
    }
  }
  EXPECT(accepted == 49);
  INVALID(array(cudaCreateChannelDesc<cudaChannelFormatKindUnsignedBlockCompressed6H>())
              .viewed(cudaResViewFormatUnsignedBlockCompressed7, 8, 8, 0),
          "such an array needs none");
}

void viewExtents() {
  const unsigned plain = cudaResViewFormatFloat1, bc7 = cudaResViewFormatUnsignedBlockCompressed7;
  INVALID(array(Float).viewed(plain, 4, 8, 0), "are 4 and 8, but must be 8 and 8");
  INVALID(array(Float, 0).viewed(plain, 8, 1, 0), "must be 8 and 0");
  INVALID(array(Uint4).viewed(bc7, 8, 8, 0), "must be 32 and 32: 4 times");
  INVALID(array(Uint4).viewed(bc7, 32, 32, 1), "depth is 1, but must be the array's, which is 0");
  INVALID(array(Uint4, 8, 4).viewed(bc7, 32, 32, 16), "which is 4");
  ACCEPTED(array(Uint4, 8, 4).viewed(bc7, 32, 32, 4), "");

  Call call = array(Float).viewed(plain, 8, 8, 0);
  call.view.lastMipmapLevel = 1;
  INVALID(call, "not mipmapped");
  call = mipmaps().viewed(plain, 8, 8, 0);
  call.view.firstMipmapLevel = 1;
  INVALID(call, "past its lastMipmapLevel");
  call = array(Float, 8, 4).viewed(plain, 8, 8, 4);
  call.view.lastLayer = 3;
  INVALID(call, "not layered");
  call.resource = array(Float, 8, 4, cudaArrayLayered).resource;
  ACCEPTED(call, "");
  call.view.lastLayer = 4;
  ACCEPTED(call, "the array has 4 layers");
  call.view.firstLayer = 5;
  INVALID(call, "past its lastLayer");
}

void ignoredSettings() {
  for (cudaTextureAddressMode mode : {cudaAddressModeWrap, cudaAddressModeMirror}) {
    Call call = pitched();
    call.sampler.addressMode[0] = mode;
    EXPECT(at(ACCEPTED(call, "acts as clamp"), 10.5f, 0.5f) == 7);
    call.sampler.normalizedCoords = 1;
    EXPECT(at(ACCEPTED(call, ""), 10.5f / 8, 0.0f) == (mode == cudaAddressModeWrap ? 2 : 5));
  }
  Call call = pitched();
  call.sampler.addressMode[2] = cudaAddressModeWrap;
  ACCEPTED(call, "");
  call.sampler.sRGB = 1;
  EXPECT(at(ACCEPTED(call, "sRGB is ignored"), 3.5f, 0.5f) == 3);
  EXPECT(at(ACCEPTED(pitched().viewed(cudaResViewFormatUnsignedBlockCompressed7, 32, 32, 0), "the view is ignored"),
            3.5f, 0.5f) == 3);

  call = linear(Float);
  call.sampler.filterMode = cudaFilterModeLinear;
  call.sampler.normalizedCoords = 1;
  EXPECT(at(ACCEPTED(call, "ignored for linear memory"), 3) == 3);

  call = mipmaps();
  EXPECT(at(ACCEPTED(call, ""), 0, 0, 1) == 100);
  call.sampler.normalizedCoords = 0;
  EXPECT(at(ACCEPTED(call, "always normalized"), 0.5f, 0.0f) == 4);
  call.sampler.maxMipmapLevelClamp = 0;
  EXPECT(at(ACCEPTED(call, "only level 0"), 0, 0, 1) == 0);
}

void acceptedExtents() {
  alignas(512) static float host[128];
  ACCEPTED(linear(Float, sizeof host, host), "not inside an allocation");
  ACCEPTED(linear(Float, PoolBytes + 4), "spans 8196 bytes, but its allocation ends after 8192");
  ACCEPTED(pitched(8, 256), "");
  ACCEPTED(pitched(8, 257), "spans 8224 bytes");
  ACCEPTED(pitched(32), "a row of width 32 takes 128");
  ACCEPTED(pitched(0), "neither should be 0");
}

} // namespace

int main() {
  return run({missingArguments, refusedMemory, refusedReadModes, everyViewFormat, viewExtents, ignoredSettings,
              acceptedExtents});
}
