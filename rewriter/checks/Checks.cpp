#include "checks/Checks.h"

#include "checks/Misuse.h"
#include "migrations/removed/RemovedApi.h"
#include "source/Resources.h"

namespace texmod {

constexpr std::pair<llvm::StringLiteral, void (*)(Verdicts &)> MisuseChecks[] = {
    {check::BindOffset, checkBindOffset},         {check::PitchWidth, checkPitchWidth},
    {check::PitchIgnored, checkPitchIgnored},     {check::PitchUnits, checkPitchUnits},
    {check::PitchAlignment, checkPitchAlignment}, {check::ResourceExtent, checkResourceExtent},
    {check::ResourceView, checkResourceView},     {check::SamplerState, checkSamplerState}};

static bool looksForMisuse(CheckFilter IsEnabled) {
  return any_of(MisuseChecks, [&](const auto &Entry) { return IsEnabled(Entry.first); });
}

void runChecks(clang::ASTContext &Context, TokenLog &Log, CheckFilter IsEnabled, Facts &Out) {
  if (IsEnabled(check::RemovedApi))
    walk(Context, Log, *removedApiCheck(Log, Out));
  if (!looksForMisuse(IsEnabled))
    return;
  flow::Trace Run;
  Run.IsComplete = Out.Errors.empty();
  flow::trace(Context, Log, Run);
  for (const auto &[Name, Check] : MisuseChecks) {
    if (!IsEnabled(Name))
      continue;
    Verdicts Found(Name, Run, Context, Log, Out);
    Check(Found);
    Found.finish(Out.Findings);
  }
}

static bool mayMisuse(const SourceFile &File) {
  return any_of(flow::Subjects, [&](llvm::StringRef Word) { return File.bytes().contains(Word); }) &&
         !isShimHeader(File);
}

bool mayDrawFindings(const SourceFile &File, CheckFilter IsEnabled) {
  return (namesRemovedApi(File) && IsEnabled(check::RemovedApi)) || (mayMisuse(File) && looksForMisuse(IsEnabled));
}

} // namespace texmod
