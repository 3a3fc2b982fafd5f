// Host threads on two devices. Built a second time with ThreadSanitizer.
#include "fixture.h"

#include <thread>

namespace {

class Threads : public ShimTest {
protected:
  /// Runs `work(index)` on `count` threads, which take the two devices in turn.
  template <class Work> static void inParallel(int count, Work work) {
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (int index = 0; index < count; ++index)
      threads.emplace_back([=] {
        cudaSetDevice(index % 2);
        work(index);
      });
    for (std::thread &thread : threads)
      thread.join();
  }
};

TEST_F(Threads, ShareATextureAcrossDevices) {
  inParallel(2, [&](int) {
    float *data = ramp(3000 * Stride);
    for (size_t index = 0; index < 3000; ++index) {
      EXPECT_OK(texmod::bindTexture(nullptr, line, data + index * Stride));
      EXPECT_EQ(texels(line.object()), data + index * Stride);
    }
  });
}

TEST_F(Threads, MakeBindAndDropTheirOwnTextures) {
  inParallel(4, [](int) {
    for (int round = 0; round < 500; ++round) {
      texmod::TextureArray<float, 2> images(3);
      cudaArray_t array = newArray();
      images[1].normalized = 1;
      EXPECT_OK(texmod::bindTextureToArray(images[1], array));
      EXPECT_EQ(fake::launch(images[1].object()).resource.res.array.array, array);
      EXPECT_OK(texmod::freeArray(array));
    }
  });
}

TEST_F(Threads, LaunchWithOneArrayOfCopiesOnTheirOwnStreams) {
  texmod::TextureArray<float> lines(1);
  for (int device : {0, 1}) {
    cudaSetDevice(device);
    EXPECT_OK(texmod::bindTextureAligned(nullptr, lines[0], ramp(16) + 1 + device));
  }
  inParallel(4, [&](int index) {
    cudaStream_t stream = newStream();
    for (int round = 0; round < 400; ++round)
      EXPECT_EQ(texels(lines.handle(stream)[0].object)[0], 1 + index % 2);
  });
}

TEST_F(Threads, LeaveASlotWithTheLatestBinding) {
  static texmod::Handle<float> slot;
  static texmod::Texture<float> published(slot);
  inParallel(4, [](int) {
    float *data = ramp(300 * Stride);
    for (size_t index = 0; index < 300; ++index)
      EXPECT_OK(texmod::bindTexture(nullptr, published, data + index * Stride));
  });
  for (int device : {0, 1}) {
    cudaSetDevice(device);
    const cudaTextureObject_t inSlot = fake::slotValue(device, &slot);
    EXPECT_EQ(inSlot, published.object());
    EXPECT_EQ(texels(inSlot)[0], 299 * Stride);
  }
}

} // namespace
