// Sets and reads the macros that choose a configuration.
#pragma once

#include "source/Solver.h"

#include <set>

namespace clang {
class Preprocessor;
} // namespace clang

namespace texmod {

class TokenLog;

/// Text that must be read before the unit for applyPins() to work.
std::string pinDefinitions(const Pins &Pinned);

/// Gives the macros of Pinned their values while PP reads the user's files. A library keeps its own, since with
/// `_WIN32` or `__CUDA_ARCH__` its headers would need what this parse does not have.
void applyPins(const Pins &Pinned, clang::Preprocessor &PP, const TokenLog &Log);

/// Those of Names that PP defines now, and the macros that their bodies name.
MacroValues readSwitches(const std::set<std::string> &Names, clang::Preprocessor &PP);

} // namespace texmod
