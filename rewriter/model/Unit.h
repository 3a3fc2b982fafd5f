// One translation unit, with all that its parses found.
#pragma once

#include "model/Facts.h"

namespace texmod {

/// An arm of an #if or, with Index None, a whole file.
struct ArmRef {
  const SourceFile *File = nullptr;
  int Index = None;

  /// Its directive, or the start of the file.
  Place place() const { return Index == None ? Place{File, 0} : File->outline().place(branch().Hash); }
  const Branch &branch() const { return File->outline().Branches[Index]; }
  bool operator==(const ArmRef &Other) const { return File == Other.File && Index == Other.Index; }
  bool operator<(const ArmRef &Other) const {
    return File == Other.File ? Index < Other.Index : ByPath()(File, Other.File);
  }
};

/// Why an arm must be parsed.
enum class Stake {
  OwnText,    ///< It names something that is migrated.
  ParsedText, ///< It can change what text outside it means, as a macro's other definition does.
};

struct Unit {
  enum Standing {
    Given,     ///< The user asked for it.
    Orphan,    ///< A given header that no unit includes.
    Bystander, ///< It lies beside a given file, and must not be broken.
    Excluded,  ///< The user asked to leave it out.
    Outsider,  ///< It lies elsewhere in the tree, and names or includes something that changes.
  };

  const SourceFile *Main = nullptr;
  Standing Role = Given;
  bool IsCuda = true;      ///< Otherwise the host compiler reads it.
  bool IsTemplate = false; ///< The build makes a source from its file, and may put that anywhere.
  bool IsHeader = false;   ///< No build compiles it by itself.
  /// Main, and what it includes in any live arm, other than libraries.
  FileSet Files;
  FileMap<std::vector<Place>> IncludedFrom; ///< For each of Files, the #include lines that name it.
  std::vector<Facts> Parses;                ///< One for each configuration; none if it cannot matter.
  /// If it has one, Parses are copies of those of this unit, which it repeats. They may lack some instantiations.
  const SourceFile *Repeated = nullptr;
  std::vector<Cause> Refusals;
  std::map<ArmRef, Stake> Unchecked; ///< The arms that matter, and that no configuration could parse.
  bool LacksIncludes = false;        ///< Its text names a header that was not found, or names one by a macro.

  std::string Warnings;                         ///< The -W flags of its configurations.
  std::map<Place, std::string> MissingIncludes; ///< The lines whose header was not found, with its name.

  bool isWanted() const { return Role == Given || Role == Orphan; }
  bool includesByMacro() const {
    return any_of(Files, [](const SourceFile *File) { return File->outline().includesByMacro(); });
  }
  /// Whether its own file defines main(), going by the text.
  bool hasMain() const {
    return any_of(Main->mentions("main"), [&](int Name) {
      return Main->outline().text(Name + 1) == "(" && Main->outline().functionAround(Name) != None;
    });
  }
};
using UnitId = Id<Unit>;
/// Counts the parses of all units, in order.
using ParseId = Id<Facts>;

} // namespace texmod
