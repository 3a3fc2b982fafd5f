// Textures that publish their object to a __constant__ variable.
#include "fixture.h"

namespace {

texmod::Handle<float, 2> slot;
texmod::Texture<float, 2> published(slot);

class Slot : public ShimTest {
protected:
  Slot() { published = texmod::Texture<float, 2>(); }

  static fake::Object launchOn(int device) {
    cudaSetDevice(device);
    return fake::launch(fake::slotValue(device, &slot));
  }
};

TEST_F(Slot, FollowsBindsOnceQueuedKernelsAreDone) {
  for (cudaArray_t array : {newArray(), newArray()}) {
    EXPECT_OK(texmod::bindTextureToArray(published, array));
    EXPECT_EQ(launchOn(0).resource.res.array.array, array);
  }
  EXPECT_EQ(fake::slotValue(1, &slot), 0u);
  EXPECT_OK(texmod::unbindTexture(published));
  EXPECT_EQ(fake::slotValue(0, &slot), 0u);
}

TEST_F(Slot, MakesNoRuntimeCallWhenNothingChanged) {
  float *data = ramp(64);
  EXPECT_OK(texmod::bindTexture2D(nullptr, published, data, 8, 8, 32));
  const size_t calls = fake::counts().calls;
  published.filterMode = cudaFilterModePoint;
  EXPECT_OK(texmod::bindTexture2D(nullptr, published, data, 8, 8, 32));
  published.checkSampler();
  EXPECT_EQ(fake::counts().calls, calls);
}

TEST_F(Slot, ASamplerWriteReachesEveryDevice) {
  for (int device : {0, 1}) {
    cudaSetDevice(device);
    EXPECT_OK(texmod::bindTextureToArray(published, newArray()));
    launchOn(device);
  }
  texmod::TextureState *state = &published;
  state->addressMode[1] = cudaAddressModeBorder;
  int current = 0;
  cudaGetDevice(&current);
  EXPECT_EQ(current, 1);
  for (int device : {0, 1})
    EXPECT_EQ(launchOn(device).sampler.addressMode[1], cudaAddressModeBorder);
}

TEST_F(Slot, AWriteToACopyReachesNothing) {
  EXPECT_OK(texmod::bindTextureToArray(published, newArray()));
  texmod::TextureState copy = published;
  copy.normalized = 1;
  EXPECT_EQ(launchOn(0).sampler.normalizedCoords, 0);
}

TEST_F(Slot, ASamplerWriteLeavesAFreedArrayAndAResetDeviceAlone) {
  cudaArray_t array = newArray();
  EXPECT_OK(texmod::bindTextureToArray(published, array));
  cudaSetDevice(1);
  EXPECT_OK(texmod::bindTextureToArray(published, newArray()));
  cudaDeviceReset();
  cudaSetDevice(0);
  EXPECT_OK(texmod::freeArray(array));
  const size_t calls = fake::counts().calls;
  published.normalized = 1;
  EXPECT_EQ(fake::counts().calls, calls);
}

TEST_F(Slot, IsFilledAgainAfterAReset) {
  for (int round = 0; round < 2; ++round) {
    float *data = ramp(64);
    EXPECT_OK(texmod::bindTexture2D(nullptr, published, data, 8, 8, 32));
    EXPECT_EQ(launchOn(0).resource.res.pitch2D.devPtr, data);
    cudaDeviceReset();
  }
}

TEST_F(Slot, ABadSamplerIsTheErrorOfTheLaunch) {
  static texmod::Handle<int> integerSlot;
  static texmod::Texture<int> integers(integerSlot);
  EXPECT_OK(texmod::bindTexture(nullptr, integers, ramp(8)));
  integers.filterMode = cudaFilterModeLinear;
  EXPECT_OK(cudaGetLastError());
  integers.checkSampler();
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidFilterSetting);
  integers.filterMode = cudaFilterModePoint;
  EXPECT_NE(fake::slotValue(0, &integerSlot), 0u);
}

TEST_F(Slot, RefusesACorrectedBindOnlyIfItNeedsACopy) {
  float *data = ramp(1000);
  EXPECT_OK(texmod::bindTexture2DAligned(nullptr, published, data, 8, 8, 32));
  expectRefusal(texmod::bindTextureAligned(nullptr, published, data + 1), cudaErrorInvalidValue,
                "devPtr is 4 bytes past a multiple of textureAlignment, which takes an aligned copy");
  expectRefusal(texmod::bindTexture2DAligned(nullptr, published, data, 9, 8, 36), cudaErrorInvalidValue,
                "pitch is 36 bytes, which takes an aligned copy");
  EXPECT_EQ(launchOn(0).resource.res.pitch2D.width, 8u);
}

} // namespace
