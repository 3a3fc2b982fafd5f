// What makes an arm of an #if matter, in one unit.
#pragma once

#include "source/Place.h"

#include "llvm/ADT/StringSet.h"

#include <set>

namespace texmod {

/// A macro whose body holds a word of the list counts as that word does.
struct Watchlist {
  /// An arm matters if it names one of these: `tex`, `kernel`, `saturate`.
  llvm::StringSet<> Names;
  /// The same, for words that only their neighbours tell from harmless ones: `texture` before `<float>`.
  std::set<Place> Words;
  /// The same, for a name after `.` or `->`: `normalized`, `clockRate`.
  llvm::StringSet<> Members;
  /// An #if matters if it chooses one of these classes or namespaces, as in `typedef Sampler Chosen;`.
  llvm::StringSet<> Scopes;
  /// An arm matters if it defines one of these as a macro or a type: `REAL` for `texture<REAL> tex;`.
  llvm::StringSet<> Dependencies;
  /// An arm matters if it starts or ends in this text, or defines a macro of it: the parameters of a kernel, say.
  std::set<Span> Texts;
  /// An arm is worth a parse if it starts in this text, but no route depends on it.
  std::set<Span> OwnTexts;
};

} // namespace texmod
