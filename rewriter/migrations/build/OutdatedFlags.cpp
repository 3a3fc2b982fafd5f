#include "migrations/build/OutdatedFlags.h"

#include "source/LegacyNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace texmod {

static Finding tooOld(Place At, unsigned Number) {
  return {Finding::Warning, check::RemovedApi.str(), At,
          formatv("CUDA 13 cannot compile for sm_{0}; build for sm_75 or later, as with -arch=native", Number)};
}

/// The first architecture below sm_75 that File names outside a comment.
static std::optional<Finding> firstOldArchitecture(const SourceFile &File) {
  StringRef Bytes = File.bytes();
  for (size_t At = Bytes.find('_'); At != StringRef::npos; At = Bytes.find('_', At + 1)) {
    StringRef Before = Bytes.take_front(At), After = Bytes.substr(At + 1);
    unsigned Number = 0;
    if ((Before.consume_back("sm") || Before.consume_back("compute")) && (Before.empty() || !isAlnum(Before.back())) &&
        !After.consumeInteger(10, Number) && Number >= 10 && Number < OldestArchitecture &&
        !Before.substr(File.lineStart(At)).contains('#'))
      return tooOld({&File, unsigned(Before.size())}, Number);
  }
  return std::nullopt;
}

std::vector<Finding> outdatedFlags(const Project &Sources) {
  std::vector<Finding> Findings;
  for (const SourceFile *File : Sources.BuildFiles)
    if (std::optional<Finding> Found = firstOldArchitecture(*File))
      Findings.push_back(std::move(*Found));
  auto IsBeforeCxx11 = [](const CompileFlags &Flags) { return Flags.Standard == "c++03" || Flags.Standard == "c++98"; };
  for (const UnitSpec &Spec : Sources.Units)
    if (any_of(Spec.Configurations, IsBeforeCxx11) &&
        any_of(Spec.Included.Files, [](const SourceFile *File) { return !legacyTokens(*File).empty(); }))
      Findings.push_back({Finding::Warning,
                          check::RemovedApi.str(),
                          {Spec.Main, 0},
                          "the shim needs C++11; raise -std for this unit"});
  for (const UnitSpec &Spec : Sources.Units)
    for (const CompileFlags &Flags : Spec.Configurations)
      for (unsigned Number : Flags.Architectures)
        if (Number < OldestArchitecture && Spec.Is == Unit::Given) {
          std::optional<Finding> Listed = Sources.Database ? firstOldArchitecture(*Sources.Database) : std::nullopt;
          Findings.push_back(Listed.value_or(tooOld({Spec.Main, 0}, Number)));
          return Findings;
        }
  return Findings;
}

} // namespace texmod
