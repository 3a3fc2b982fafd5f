// RUN: %migrate | FileCheck %s --strict-whitespace --match-full-lines
texture<float> a, b;
__global__ void aligned(float *out,
                        int n) { *out = tex1Dfetch(a, n) + tex1Dfetch(b, n); }
// CHECK:__global__ void aligned(cudaTextureObject_t a,
// CHECK-NEXT:                        cudaTextureObject_t b,
// CHECK-NEXT:                        float *out,
__global__ void hanging(
    float *out,
    int n) { *out = tex1Dfetch(a, n); }
// CHECK:__global__ void hanging(
// CHECK-NEXT:    cudaTextureObject_t a,
// CHECK-NEXT:    float *out,
__global__ void spaced( float *out ) { *out = tex1Dfetch( a, 0 ); }
// CHECK:__global__ void spaced( cudaTextureObject_t a, float *out ) { *out = tex1Dfetch<float>( a, 0 ); }
void run(float *out) {
  aligned<<<1, 1>>>(out,
                    1);
// CHECK:  aligned<<<1, 1>>>(a.object(), b.object(),
// CHECK-NEXT:                    out,
  spaced<<<1, 1>>>( out );
// CHECK:  spaced<<<1, 1>>>( a.object(), out );
}
