// RUN: %migrate --nvcc=-DDOUBLE | FileCheck %s
// A call that a typedef, a template or a macro could send elsewhere hands each candidate the same textures.
#ifdef DOUBLE
typedef double real;
#define ORDER 2
#else
typedef float real;
#define ORDER 1
#endif
texture<float> narrow, first, second, table, left, right;
texture<int2> wide;
__device__ float load(const float *) { return tex1Dfetch(narrow, 0); }
__device__ double load(const double *) { return tex1Dfetch(wide, 0).x; }
// CHECK: float load(cudaTextureObject_t narrow, cudaTextureObject_t wide, const float *)
// CHECK: double load(cudaTextureObject_t narrow, cudaTextureObject_t wide, const double *)
template <int> struct Stencil;
template <> struct Stencil<1> { static __device__ float at() { return tex1Dfetch(first, 0); } };
template <> struct Stencil<2> { static __device__ float at() { return tex1Dfetch(second, 0); } };
// CHECK-COUNT-2: at(cudaTextureObject_t first, cudaTextureObject_t second)
struct Cached { static __device__ float get(const real *) { return tex1Dfetch(table, 0); } };
struct Direct { static __device__ float get(const real *p) { return *p; } };
// CHECK-COUNT-2: get(cudaTextureObject_t table, const real *
#ifdef DOUBLE
typedef Direct Reader;
#else
typedef Cached Reader;
#endif
__global__ void sum(real *x) { *x = load(x) + Stencil<ORDER>::at() + Reader::get(x); }
// CHECK: load(narrow, wide, x) + Stencil<ORDER>::at(first, second) + Reader::get(table, x)

// Here the types are written out, so the overloads stay apart.
__global__ void side(int *x) { *x = tex1Dfetch(left, 0); }
__global__ void side(char *x) { *x = tex1Dfetch(right, 0); }
void run(real *x, int *i, char *c) { sum<<<1, 1>>>(x); side<<<1, 1>>>(i); side<<<1, 1>>>(c); }
// CHECK: side<<<1, 1>>>(left.object(), i); side<<<1, 1>>>(right.object(), c);
