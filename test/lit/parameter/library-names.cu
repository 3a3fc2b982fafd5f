// RUN: %migrate | FileCheck %s
#include <iostream>
#include <vector>
texture<float> left, data;
__global__ void read(float *out) { *out = tex1Dfetch(left, 0) + tex1Dfetch(data, 0); }
void print(float *out) { using namespace std; read<<<1, 1>>>(out); cout << "done"; }
// CHECK: read<<<1, 1>>>(::left.object(), ::data.object(), out); cout
struct Job : std::vector<float> { void run(float *out) { read<<<1, 1>>>(out); } };
// CHECK: read<<<1, 1>>>(left.object(), ::data.object(), out); } };
