// RUN: %migrate --exit=1 | FileCheck %s
#include <algorithm>
int fastest(const cudaDeviceProp &card, const int &least) {
  const int &rate = std::max(card.clockRate, least);
  // CHECK: main.cu:[[@LINE-1]]:{{.*}} error: 'cudaDeviceProp::clockRate' is gone
  return rate;
}
