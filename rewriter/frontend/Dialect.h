// Spellings that nvcc takes and Clang does not, mended in memory.
#pragma once

#include "source/SourceFile.h"

#include <optional>

namespace texmod {

/// File's bytes with each `<< <` and `>> >` of a launch closed up, at the same length so that offsets hold.
/// Nothing if there is none.
std::optional<std::string> respellLaunches(const SourceFile &File);

} // namespace texmod
