// RUN: %python %project/test/support/misuse.py findings %t.findings %s
// RUN: %migrate --repair=all | FileCheck %s
// CHECK: warning: pitch 'row' is that of tight rows, but these rows are padded; pass 'pitch'
// CHECK: note: the padded rows are allocated here, with width 'row' and height 'h'
// CHECK: === main.cu
#include <vector>
texture<float, 2> image;
void bound(float *host, int w, int h) {
  float *rows;
  size_t pitch, row = w * sizeof(float);
  cudaMallocPitch(&rows, &pitch, row, h);
  cudaMemcpy2D(rows, pitch, host, row, row, h, cudaMemcpyHostToDevice);
  cudaBindTexture2D(0, image, rows, w, h, row); // expect: texmod-pitch-ignored
// CHECK: (0, image, rows, w, h, pitch);
  cudaMemcpyAsync(host, rows, row * h, cudaMemcpyDeviceToHost, 0); // expect: texmod-pitch-ignored
// CHECK: cudaMemcpy2DAsync(host, row, rows, pitch, row, h, cudaMemcpyDeviceToHost, 0);
  cudaMemset(rows, 0, h * w * 4); // expect: texmod-pitch-ignored
// CHECK: cudaMemset2D(rows, pitch, 0, row, h);
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = rows;
  resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
  resource.res.pitch2D.width = w;
  resource.res.pitch2D.height = h;
  resource.res.pitch2D.pitchInBytes = sizeof(float) * w; // expect: texmod-pitch-ignored
// CHECK: pitchInBytes = pitch;
  cudaTextureDesc sampler = {};
  cudaTextureObject_t object;
  cudaCreateTextureObject(&object, &resource, &sampler, nullptr);
}
struct Plane {
  float *rows;
  size_t pitch;
  int w, h;
};
void create(Plane &plane, int w, int h) {
  plane.w = w;
  plane.h = h;
  cudaMallocPitch(&plane.rows, &plane.pitch, w * sizeof(float), h);
}
void upload(const Plane *to, const std::vector<float> &host) {
  cudaMemcpy(to->rows, host.data(), to->w * to->h * sizeof(float), cudaMemcpyHostToDevice); // expect: texmod-pitch-ignored
// CHECK: cudaMemcpy2D(to->rows, to->pitch, host.data(), to->w * sizeof(float), to->w * sizeof(float), to->h, cudaMemcpyHostToDevice);
  cudaBindTexture2D(0, image, to->rows, to->w, to->h, to->pitch);
}
class Rows {
public:
  Rows(int w, int h) { cudaMallocPitch(&start, &step, w * sizeof(float), h); }
  float *data() const { return start; }
  size_t pitch() const { return step; }

private:
  float *start;
  size_t step;
};
static std::vector<float> ramp(size_t count) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = i;
  return values;
}
void throughGetters(int w, int h) {
  const Rows rows(w, h);
  std::vector<float> host = ramp(w * h);
  cudaMemcpy(rows.data(), host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice); // expect: texmod-pitch-ignored
// CHECK: cudaMemcpy2D(rows.data(), rows.pitch(), host.data(), (host.size() * sizeof(float)) / (h),
  cudaBindTexture2D(0, image, rows.data(), w, h, rows.pitch());
}
__global__ void tight(float *rows, int w) { rows[blockIdx.x * w + threadIdx.x] = 1; } // expect: texmod-pitch-ignored
void tightEverywhere(float *host, int w, int h) {
  float *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  tight<<<h, w>>>(rows, w);
  cudaMemcpy(host, rows, w * h * sizeof(float), cudaMemcpyDeviceToHost); // expect: texmod-pitch-ignored
// CHECK: cudaMemcpy(host, rows, w * h * sizeof(float),
}

__global__ void strided(float *rows, int stride) { rows[blockIdx.x * stride + threadIdx.x] = 1; }
void correct(float *host, int w, int h, bool padded) {
  float *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  cudaMemcpy(host, rows, pitch * h, cudaMemcpyDeviceToHost);
  for (int y = 0; y < h; ++y)
    cudaMemcpy((char *)rows + y * pitch, host + y * w, w * sizeof(float), cudaMemcpyHostToDevice);
  strided<<<h, w>>>(rows, pitch / sizeof(float));
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  if (pitch == w * sizeof(float))
    cudaMemcpy(rows, host, w * h * sizeof(float), cudaMemcpyHostToDevice);
  if (padded) {
    cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  } else {
    cudaMalloc(&rows, w * h * sizeof(float));
    cudaMemset(rows, 0, w * h * sizeof(float));
  }
  cudaMalloc(&rows, w * h * sizeof(float));
  cudaMemcpy(rows, host, w * h * sizeof(float), cudaMemcpyHostToDevice);
}
