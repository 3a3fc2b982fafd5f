// Every fetch and surface overload, with the result types that references gave.
#include "host.cpp" // NOLINT(bugprone-suspicious-include): nvcc must read the host part too.

template <class Expected, class Actual> __device__ void keep(void *out, const Actual &value) {
  static_assert(std::is_same<Expected, Actual>::value, "the result type");
  *static_cast<Actual *>(out) = value;
}

#define FETCHES(shape, slope, ...)                                                                                     \
  {                                                                                                                    \
    const texmod::Handle<T, cudaTextureType##shape, Mode> handle = {object};                                           \
    keep<Fetched>(out, tex##shape(handle, __VA_ARGS__));                                                               \
    keep<Fetched>(out, tex##shape##Lod(handle, __VA_ARGS__, 0));                                                       \
    keep<Fetched>(out, tex##shape##Grad(handle, __VA_ARGS__, slope(), slope()));                                       \
  }

template <class T, cudaTextureReadMode Mode, class Fetched, class Gathered>
__device__ void fetchAll(cudaTextureObject_t object, void *out) {
  keep<Fetched>(out, tex1Dfetch(texmod::HandleArray<T, 1, Mode>{&object, 1}[0], 0));
  keep<Gathered>(out, tex2Dgather(texmod::Handle<T, 2, Mode>{object}, 0, 0));
  FETCHES(1D, float, 0)
  FETCHES(2D, float2, 0, 0)
  FETCHES(3D, float4, 0, 0, 0)
  FETCHES(1DLayered, float, 0, 0)
  FETCHES(2DLayered, float2, 0, 0, 0)
  FETCHES(Cubemap, float4, 0, 0, 0)
  FETCHES(CubemapLayered, float4, 0, 0, 0, 0)
}

#define ACCESSES(shape, ...)                                                                                           \
  {                                                                                                                    \
    const texmod::SurfaceHandle<void, cudaSurfaceType##shape> handle = {object};                                       \
    keep<T>(out, surf##shape##read<T>(handle, __VA_ARGS__));                                                           \
    surf##shape##read(out, handle, __VA_ARGS__, cudaBoundaryModeZero);                                                 \
    surf##shape##write(*out, handle, __VA_ARGS__);                                                                     \
  }

template <class T>
__device__ void accessAll(cudaSurfaceObject_t object, T *out){
    ACCESSES(1D, 0) ACCESSES(2D, 0, 0) ACCESSES(3D, 0, 0, 0) ACCESSES(1DLayered, 0, 0) ACCESSES(2DLayered, 0, 0, 0)
        ACCESSES(Cubemap, 0, 0, 0) ACCESSES(CubemapLayered, 0, 0, 0)}

#define ELEMENTS(scalar, vector)                                                                                       \
  fetchAll<scalar, cudaReadModeElementType, scalar, vector##4>(object, out);                                           \
  fetchAll<vector##1, cudaReadModeElementType, vector##1, vector##4>(object, out);                                     \
  fetchAll<vector##2, cudaReadModeElementType, vector##2, vector##4>(object, out);                                     \
  fetchAll<vector##4, cudaReadModeElementType, vector##4, vector##4>(object, out);
#define NORMALIZED(scalar, vector)                                                                                     \
  ELEMENTS(scalar, vector)                                                                                             \
  fetchAll<scalar, cudaReadModeNormalizedFloat, float, float4>(object, out);                                           \
  fetchAll<vector##1, cudaReadModeNormalizedFloat, float1, float4>(object, out);                                       \
  fetchAll<vector##2, cudaReadModeNormalizedFloat, float2, float4>(object, out);                                       \
  fetchAll<vector##4, cudaReadModeNormalizedFloat, float4, float4>(object, out);

static __constant__ texmod::Handle<float> slot;
static texmod::Texture<float> published(slot);

__global__ void useEveryOverload(cudaTextureObject_t object, void *out) {
  keep<float>(out, tex1Dfetch(slot, 0));
  fetchAll<char, cudaReadModeElementType, char, char4>(object, out);
  NORMALIZED(signed char, char)
  NORMALIZED(unsigned char, uchar)
  NORMALIZED(short, short)
  NORMALIZED(unsigned short, ushort)
  ELEMENTS(int, int)
  ELEMENTS(unsigned, uint)
  ELEMENTS(float, float)
  accessAll(object, static_cast<char *>(out));
  accessAll(object, static_cast<uchar2 *>(out));
  accessAll(object, static_cast<float *>(out));
  accessAll(object, static_cast<double *>(out));
  accessAll(object, static_cast<float4 *>(out));
}
