// One translation unit, as the driver hands it to the planner.
#pragma once

#include "model/Facts.h"

namespace texmod {

struct Unit {
  enum Role {
    Given,     ///< The user asked for it.
    Orphan,    ///< A given header that no unit includes.
    Bystander, ///< It lies beside a given file, and must not be broken.
    Excluded,  ///< The user asked to leave it out.
  };

  const SourceFile *Main = nullptr;
  Role Is = Given;
  /// Main, what was read while parsing it, and what its inactive branches include.
  std::set<const SourceFile *, ByPath> Files;
  std::vector<Facts> Parses; ///< One for each configuration and side; none if it cannot matter.
  std::vector<Note> Refusals;

  /// Whether the build makes a source from its file, and may put that anywhere.
  bool isPattern() const { return llvm::StringRef(Main->path()).ends_with(".in"); }

  /// Whether its own file defines main(), going by the text.
  bool hasMain() const {
    return any_of(Main->mentions("main"), [&](int Name) {
      return Main->outline().text(Name + 1) == "(" && Main->outline().functionAround(Name) != None;
    });
  }
};

struct PlanOptions {
  bool ForceSlots = false;
  /// Other units may exist that this run cannot see, as under clang-tidy.
  bool OneUnit = false;
  /// The textures that a repair wants to give aligned binds, by where they are declared.
  std::set<Place> Realigned;
};

} // namespace texmod
