// What the names of one parse stand for, in a form that a parse of the edited text can be compared with.
#pragma once

#include "model/Finding.h"

#include <map>
#include <set>

namespace texmod {

/// One occurrence of a token. A token of a macro's body occurs once for each invocation in file text.
struct Occurrence {
  Place Expanded; ///< The token, or its outermost macro's invocation.
  Place Spelled;  ///< Empty if a macro pasted it, or a library wrote it.

  bool operator<(const Occurrence &Other) const {
    return std::tie(Expanded.File, Expanded.Offset, Spelled.File, Spelled.Offset) <
           std::tie(Other.Expanded.File, Other.Expanded.Offset, Other.Spelled.File, Other.Spelled.Offset);
  }
  bool operator==(const Occurrence &Other) const { return Expanded == Other.Expanded && Spelled == Other.Spelled; }
};

/// What a name stands for.
struct Entity {
  Place Declared;    ///< Empty for a library's.
  size_t Detail = 0; ///< A hash of the rest: its name, a library function's type, the types that go to `...`.

  bool operator<(const Entity &Other) const {
    return std::tie(Declared.File, Declared.Offset, Detail) <
           std::tie(Other.Declared.File, Other.Declared.Offset, Other.Detail);
  }
  bool operator==(const Entity &Other) const { return Declared == Other.Declared && Detail == Other.Detail; }
};

struct Meanings {
  /// A call of tex2D or the like.
  struct Fetch {
    std::set<Entity> Textures; ///< The variables that reach it, through any parameters, handles and slots.
    std::set<std::string> Results;
  };

  /// Functions, and variables other than local ones; sorted. A template's text has a meaning in each instantiation.
  std::vector<std::pair<Occurrence, Entity>> Names;
  std::map<Occurrence, Fetch> Fetches;
  /// With the name as the message: uses of the removed API, and calls of the shim's host functions in device code.
  std::vector<Note> LegacyUses, HostCallsOnDevice;
};

} // namespace texmod
