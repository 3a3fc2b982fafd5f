// RUN: %migrate --exit=1 | FileCheck %s
// A renamed call would no longer go through the program's macro.
// CHECK: bind.cu:2:9: error: the macro 'cudaBindTexture' would miss the calls that go to the shim
// CHECK: free.cu:2:9: error: the macro 'cudaFreeArray' would miss the calls that go to the shim
//--- a/bind.cu
#ifdef CHECKED
#define cudaBindTexture(...) check(cudaBindTexture(__VA_ARGS__))
#endif
texture<float> line;
void run(float *data) { cudaBindTexture(0, line, data); }
//--- b/free.cu
void release(cudaArray *);
#define cudaFreeArray(array) release(array)
texture<float, 2> image;
void run(cudaArray *array) { cudaBindTextureToArray(image, array); image.normalized = 1; cudaFreeArray(array); }
