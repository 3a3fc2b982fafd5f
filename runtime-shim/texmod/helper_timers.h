// Stand-ins for the stopwatches of the SDK's helper_timer.h. They give milliseconds.
// Part of tex-modernize. SPDX-License-Identifier: MIT-0
#ifndef TEXMOD_HELPER_TIMERS_H
#define TEXMOD_HELPER_TIMERS_H

extern "C++" {
#include <chrono>

class StopWatchInterface {
public:
  void start() {
    started_ = Clock::now();
    isRunning_ = true;
  }
  void stop() {
    total_ = getTime();
    isRunning_ = false;
    ++runs_;
  }
  /// A running watch goes on from 0.
  void reset() {
    started_ = Clock::now();
    total_ = 0;
    runs_ = 0;
  }
  /// The sum of all runs, with one that is going on.
  float getTime() const {
    return total_ + (isRunning_ ? std::chrono::duration<float, std::milli>(Clock::now() - started_).count() : 0);
  }
  float getAverageTime() const { return runs_ > 0 ? total_ / float(runs_) : 0; }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point started_;
  float total_ = 0;
  int runs_ = 0;
  bool isRunning_ = false;
};

inline bool sdkCreateTimer(StopWatchInterface **timer) { return *timer = new StopWatchInterface, true; }
inline bool sdkDeleteTimer(StopWatchInterface **timer) { return delete *timer, *timer = nullptr, true; }
inline bool sdkStartTimer(StopWatchInterface **timer) { return *timer ? (*timer)->start() : void(), true; }
inline bool sdkStopTimer(StopWatchInterface **timer) { return *timer ? (*timer)->stop() : void(), true; }
inline bool sdkResetTimer(StopWatchInterface **timer) { return *timer ? (*timer)->reset() : void(), true; }
inline float sdkGetTimerValue(StopWatchInterface **timer) { return *timer ? (*timer)->getTime() : 0; }
inline float sdkGetAverageTimerValue(StopWatchInterface **timer) { return *timer ? (*timer)->getAverageTime() : 0; }
}

#endif
