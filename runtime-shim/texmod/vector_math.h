// Stand-ins for the arithmetic on float2 to uint4 in the SDK's cutil_math.h and helper_math.h.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_VECTOR_MATH_H
#define TEXMOD_VECTOR_MATH_H

#include <cuda_runtime.h>
#include <math.h>

extern "C++" {
typedef unsigned int uint;
typedef unsigned short ushort;

#define TEXMOD_MATH inline __host__ __device__

#ifndef __CUDACC__ // nvcc has these on the host too.
inline int min(int a, int b) { return a < b ? a : b; }
inline int max(int a, int b) { return a > b ? a : b; }
inline float rsqrtf(float a) { return 1 / sqrtf(a); }
#endif

TEXMOD_MATH float clamp(float a, float low, float high) { return fmaxf(low, fminf(a, high)); }
TEXMOD_MATH int clamp(int a, int low, int high) { return max(low, min(a, high)); }
TEXMOD_MATH uint clamp(uint a, uint low, uint high) { return a > high ? (high < low ? low : high) : a < low ? low : a; }
TEXMOD_MATH float fracf(float a) { return a - floorf(a); }
#if __cplusplus <= 201703L // C++20 has its own.
TEXMOD_MATH float lerp(float a, float b, float t) { return a + t * (b - a); }
#endif
TEXMOD_MATH float smoothstep(float a, float b, float x) {
  const float t = clamp((x - a) / (b - a), 0.0f, 1.0f);
  return t * t * (3.0f - 2.0f * t);
}

// Each TEXMOD_OF_ macro gives one component of a result; TEXMOD_MAKE gives the vector of them.
#define TEXMOD_EACH2(of, f) of(f, x), of(f, y)
#define TEXMOD_EACH3(of, f) of(f, x), of(f, y), of(f, z)
#define TEXMOD_EACH4(of, f) of(f, x), of(f, y), of(f, z), of(f, w)
#define TEXMOD_MAKE(T, n, of, f) make_##T##n(TEXMOD_EACH##n(of, f))
#define TEXMOD_OF_SCALAR(f, c) s
#define TEXMOD_OF_ONE(f, c) f(a.c)
#define TEXMOD_OF_TWO(f, c) f(a.c, b.c)
#define TEXMOD_OF_THREE(f, c) f(a.c, b.c, t.c)
#define TEXMOD_OF_OPERANDS(op, c) (a.c op b.c)

#define TEXMOD_OPERATOR(T, n, op)                                                                                      \
  TEXMOD_MATH T##n operator op(T##n a, T##n b) { return TEXMOD_MAKE(T, n, TEXMOD_OF_OPERANDS, op); }                   \
  TEXMOD_MATH T##n operator op(T##n a, T b) { return a op make_##T##n(b); }                                            \
  TEXMOD_MATH T##n operator op(T a, T##n b) { return make_##T##n(a) op b; }                                            \
  TEXMOD_MATH void operator op## = (T##n & a, T##n b) { a = a op b; }                                                  \
  TEXMOD_MATH void operator op## = (T##n & a, T b) { a = a op b; }
#define TEXMOD_UNARY(T, n, name, f)                                                                                    \
  TEXMOD_MATH T##n name(T##n a) { return TEXMOD_MAKE(T, n, TEXMOD_OF_ONE, f); }
#define TEXMOD_BINARY(T, n, name, f)                                                                                   \
  TEXMOD_MATH T##n name(T##n a, T##n b) { return TEXMOD_MAKE(T, n, TEXMOD_OF_TWO, f); }
#define TEXMOD_TERNARY(T, n, name)                                                                                     \
  TEXMOD_MATH T##n name(T##n a, T##n b, T##n t) { return TEXMOD_MAKE(T, n, TEXMOD_OF_THREE, name); }
#define TEXMOD_CONVERSION(T, n, From)                                                                                  \
  TEXMOD_MATH T##n make_##T##n(From##n a) { return TEXMOD_MAKE(T, n, TEXMOD_OF_ONE, T); }
#define TEXMOD_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define TEXMOD_GREATER(a, b) ((a) > (b) ? (a) : (b))

#define TEXMOD_VECTOR(T, n)                                                                                            \
  TEXMOD_MATH T##n make_##T##n(T s) { return TEXMOD_MAKE(T, n, TEXMOD_OF_SCALAR, T); }                                 \
  TEXMOD_OPERATOR(T, n, +)                                                                                             \
  TEXMOD_OPERATOR(T, n, -)                                                                                             \
  TEXMOD_OPERATOR(T, n, *)                                                                                             \
  TEXMOD_TERNARY(T, n, clamp)                                                                                          \
  TEXMOD_MATH T##n clamp(T##n a, T low, T high) { return clamp(a, make_##T##n(low), make_##T##n(high)); }

#define TEXMOD_SCALAR(T)                                                                                               \
  TEXMOD_VECTOR(T, 2)                                                                                                  \
  TEXMOD_VECTOR(T, 3)                                                                                                  \
  TEXMOD_VECTOR(T, 4)                                                                                                  \
  TEXMOD_MATH T##2 make_##T##2(T##3 a) { return make_##T##2(a.x, a.y); }                                               \
  TEXMOD_MATH T##3 make_##T##3(T##4 a) { return make_##T##3(a.x, a.y, a.z); }                                          \
  TEXMOD_MATH T##3 make_##T##3(T##2 a, T z = 0) { return make_##T##3(a.x, a.y, z); }                                   \
  TEXMOD_MATH T##4 make_##T##4(T##3 a, T w = 0) { return make_##T##4(a.x, a.y, a.z, w); }                              \
  TEXMOD_MATH T dot(T##2 a, T##2 b) { return a.x * b.x + a.y * b.y; }                                                  \
  TEXMOD_MATH T dot(T##3 a, T##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }                                      \
  TEXMOD_MATH T dot(T##4 a, T##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
TEXMOD_SCALAR(float)
TEXMOD_SCALAR(int)
TEXMOD_SCALAR(uint)

#define TEXMOD_LENGTH(n)                                                                                               \
  TEXMOD_CONVERSION(float, n, int)                                                                                     \
  TEXMOD_CONVERSION(float, n, uint)                                                                                    \
  TEXMOD_CONVERSION(int, n, float)                                                                                     \
  TEXMOD_CONVERSION(int, n, uint)                                                                                      \
  TEXMOD_CONVERSION(uint, n, int)                                                                                      \
  TEXMOD_OPERATOR(float, n, /)                                                                                         \
  TEXMOD_UNARY(float, n, operator-, -)                                                                                 \
  TEXMOD_UNARY(float, n, fabs, fabsf)                                                                                  \
  TEXMOD_UNARY(float, n, floor, floorf)                                                                                \
  TEXMOD_UNARY(float, n, floorf, floorf)                                                                               \
  TEXMOD_UNARY(float, n, fracf, fracf)                                                                                 \
  TEXMOD_UNARY(int, n, operator-, -)                                                                                   \
  TEXMOD_UNARY(int, n, abs, abs)                                                                                       \
  TEXMOD_BINARY(float, n, fminf, fminf)                                                                                \
  TEXMOD_BINARY(float, n, fmaxf, fmaxf)                                                                                \
  TEXMOD_BINARY(float, n, fmodf, fmodf)                                                                                \
  TEXMOD_BINARY(int, n, min, TEXMOD_LESSER)                                                                            \
  TEXMOD_BINARY(int, n, max, TEXMOD_GREATER)                                                                           \
  TEXMOD_BINARY(uint, n, min, TEXMOD_LESSER)                                                                           \
  TEXMOD_BINARY(uint, n, max, TEXMOD_GREATER)                                                                          \
  TEXMOD_TERNARY(float, n, smoothstep)                                                                                 \
  TEXMOD_MATH float##n lerp(float##n a, float##n b, float t) { return a + t * (b - a); }                               \
  TEXMOD_MATH float length(float##n a) { return sqrtf(dot(a, a)); }                                                    \
  TEXMOD_MATH float##n normalize(float##n a) { return a * rsqrtf(dot(a, a)); }
TEXMOD_LENGTH(2)
TEXMOD_LENGTH(3)
TEXMOD_LENGTH(4)

TEXMOD_MATH float3 reflect(float3 ray, float3 normal) { return ray - 2.0f * normal * dot(normal, ray); }
TEXMOD_MATH float3 cross(float3 a, float3 b) {
  return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
}

#endif
