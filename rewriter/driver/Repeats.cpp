#include "driver/Repeats.h"

using namespace llvm;

namespace texmod {

/// The #defines and #undefs in the files that Own reads and Other does not, of the macros that their shared files name.
static std::set<StringRef> settingsOf(const Unit &Own, const Unit &Other) {
  std::set<StringRef> Settings;
  auto Add = [&](StringRef Name, StringRef Text) {
    if (any_of(Own.Files, [&](const SourceFile *File) { return Other.Files.count(File) && File->holdsWord(Name); }))
      Settings.insert(Text);
  };
  for (const SourceFile *File : Own.Files) {
    if (Other.Files.count(File))
      continue;
    const Outline &Text = File->outline();
    for (const MacroDefinition &Macro : Text.Macros)
      Add(Text.text(Macro.Name), Text.span(Macro.Name - 1, Macro.End - 1).text());
    for (int Name : Text.Undefinitions)
      Add(Text.text(Name), Text.span(Name - 1, Name).text());
  }
  return Settings;
}

bool repeats(const Unit &Subject, const UnitSpec &Spec, const Unit &Parsed, const UnitSpec &ParsedSpec,
             const Goals &Wanted) {
  auto HaveSameMacros = [](const CompileFlags &A, const CompileFlags &B) {
    return std::tie(A.Macros, A.ForcedIncludes, A.Standard, A.IsRdc) ==
           std::tie(B.Macros, B.ForcedIncludes, B.Standard, B.IsRdc);
  };
  auto IsShared = [&](const SourceFile *File) { return Subject.Files.count(File) != 0; };
  auto AddsSomething = [&](const SourceFile *File) {
    return !Parsed.Files.count(File) &&
           any_of(Wanted.Names.keys(), [&](StringRef Name) { return !File->mentions(Name).empty(); });
  };
  return Subject.IsCuda == Parsed.IsCuda && Subject.Role == Parsed.Role && !Parsed.Parses.empty() &&
         std::equal(Spec.Configurations.begin(), Spec.Configurations.end(), ParsedSpec.Configurations.begin(),
                    ParsedSpec.Configurations.end(), HaveSameMacros) &&
         all_of(Wanted.Files, IsShared) && none_of(Subject.Files, AddsSomething) &&
         all_of(Wanted.TypeFiles, IsShared) && settingsOf(Subject, Parsed) == settingsOf(Parsed, Subject);
}

} // namespace texmod
