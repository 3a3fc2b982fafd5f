// Stand-ins for the numbered stopwatches of the SDK's cutil library. They give milliseconds.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_CUTIL_TIMERS_H
#define TEXMOD_CUTIL_TIMERS_H

#include "cutil_checks.h"
#include "helper_timers.h"

extern "C++" {
#include <map>

namespace texmod {
inline std::map<unsigned, StopWatchInterface> &timers() {
  static std::map<unsigned, StopWatchInterface> all;
  return all;
}
} // namespace texmod

inline CUTBoolean cutCreateTimer(unsigned *timer) {
  *timer = texmod::timers().empty() ? 1 : texmod::timers().rbegin()->first + 1;
  texmod::timers()[*timer].reset();
  return CUTTrue;
}
inline CUTBoolean cutDeleteTimer(unsigned timer) { return texmod::timers().erase(timer), CUTTrue; }
inline CUTBoolean cutStartTimer(unsigned timer) { return texmod::timers()[timer].start(), CUTTrue; }
inline CUTBoolean cutStopTimer(unsigned timer) { return texmod::timers()[timer].stop(), CUTTrue; }
inline CUTBoolean cutResetTimer(unsigned timer) { return texmod::timers()[timer].reset(), CUTTrue; }
inline float cutGetTimerValue(unsigned timer) { return texmod::timers()[timer].getTime(); }
inline float cutGetAverageTimerValue(unsigned timer) { return texmod::timers()[timer].getAverageTime(); }
}

#endif
