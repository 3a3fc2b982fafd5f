// RUN: %migrate | FileCheck %s
// CHECK-COUNT-3: is launched with an argument that may bind a texture
// CHECK: (1 by parameter, 3 by slot)
texture<float> a, b, c, d;
struct Upload { cudaError_t status; Upload(float *p) : status(cudaBindTexture(0, a, p, 4)) {} };
struct Source { virtual int attach() = 0; virtual int size() = 0; };
struct Linear : Source { float *p; int attach() { return cudaBindTexture(0, b, p, 4); } };
__global__ void byConstructor(float *out, Upload) { *out = tex1Dfetch(a, 0); }
__global__ void byOverride(float *out, int) { *out = tex1Dfetch(b, 0); }
__global__ void byPointer(float *out, int) { *out = tex1Dfetch(c, 0); }
__global__ void harmless(float *out, int) { *out = tex1Dfetch(d, 0); }
void run(float *out, Source &source, int (*hook)()) {
  byConstructor<<<1, 1>>>(out, Upload(out));
  byOverride<<<1, 1>>>(out, source.attach());
  byPointer<<<1, 1>>>(out, hook());
  harmless<<<1, 1>>>(out, source.size());
}
