// What Clang is given in place of a file's text. Each change keeps the length, so that offsets hold.
#pragma once

#include "source/Solver.h"
#include "source/SourceFile.h"

#include <optional>

namespace texmod {

/// For a file's path and the name in one of its includes: that name as this system must spell it.
using IncludeSpellings = std::map<std::pair<std::string, std::string>, std::string>;

/// File's bytes with each `<< <` and `>> >` of a launch closed up, with its includes as in Spellings, and with no
/// #define or #undef of a macro of Pinned. Nothing if that changes no byte.
std::optional<std::string> respell(const SourceFile &File, const Pins &Pinned = {},
                                   const IncludeSpellings &Spellings = {});

} // namespace texmod
