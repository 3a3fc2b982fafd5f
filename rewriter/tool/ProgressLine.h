// Shows on stderr that a long step is going on.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace texmod {

/// For as long as it lives, keeps one line up to date on a terminal, or else prints a line every few seconds.
class ProgressLine {
public:
  explicit ProgressLine(llvm::StringRef Activity);
  ~ProgressLine();
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;

  /// May be called from any thread.
  void operator()(size_t Done, size_t Total, llvm::StringRef Path);

private:
  void printUntilOver();

  std::string Activity, State;
  bool IsOver = false;
  std::mutex Lock;
  std::condition_variable Ended;
  std::thread Printer;
};

} // namespace texmod
