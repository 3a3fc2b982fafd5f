#include "migrations/build/OutdatedFlags.h"

#include "source/LegacyNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace texmod {

std::vector<Finding> outdatedFlags(const Project &Sources, const Policy &Rules) {
  std::vector<Finding> Findings;
  auto Warn = [&](const UnitSpec &Spec, const Twine &Message) {
    Findings.push_back({Finding::Warning, check::RemovedApi.str(), {Spec.Main, 0}, Message.str()});
  };
  auto IsBeforeCxx11 = [](const CompileFlags &Flags) { return Flags.Standard == "c++03"; };
  for (const UnitSpec &Spec : Sources.Units)
    if (any_of(Spec.Configurations, IsBeforeCxx11) &&
        any_of(Spec.Included.Files, [](const SourceFile *File) { return !legacyTokens(*File).empty(); })) {
      Warn(Spec, "the shim needs C++11; raise -std for this unit");
      Findings.back().Level = Sources.BuildFiles.empty() ? Finding::Error : Finding::Warning;
    }
  for (const UnitSpec &Spec : Sources.Units)
    for (const CompileFlags &Flags : Spec.Configurations)
      for (unsigned Number : Flags.Architectures)
        if (Number < Rules.OldestArchitecture && Spec.Is == Unit::Given) {
          Warn(Spec, formatv("the toolkit cannot compile for sm_{0}, which the flags of this unit name; configure the "
                             "build again, for sm_{1} or later",
                             Number, Rules.OldestArchitecture));
          return Findings;
        }
  return Findings;
}

} // namespace texmod
