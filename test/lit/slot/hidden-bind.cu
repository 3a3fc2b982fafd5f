// RUN: %migrate --undefined=attachElsewhere | FileCheck %s
// CHECK-COUNT-5: is launched with an argument that may bind a texture
// CHECK: (1 by parameter, 5 by slot)
texture<float> a, b, c, d, e, f;
int attachElsewhere(const textureReference *);
int attachIfAsked(float *p) {
#if LEVEL > 1
  cudaBindTexture(0, f, p, 4);
#endif
  return 0;
}
__global__ void byAddress(float *out, int) { *out = tex1Dfetch(e, 0); }
__global__ void byBranch(float *out, int) { *out = tex1Dfetch(f, 0); }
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
  byAddress<<<1, 1>>>(out, attachElsewhere(&e));
  byBranch<<<1, 1>>>(out, attachIfAsked(out));
  harmless<<<1, 1>>>(out, source.size());
}
