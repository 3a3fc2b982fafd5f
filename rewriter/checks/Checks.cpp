#include "checks/Checks.h"

#include "checks/Misuse.h"
#include "checks/RemovedApi.h"
#include "source/Resources.h"

namespace texmod {

static void runMisuseChecks(clang::ASTContext &Context, const TokenLog &Log, Facts &Out) {
  constexpr std::pair<llvm::StringLiteral, void (*)(Verdicts &)> Checks[] = {
      {check::BindOffset, checkBindOffset},         {check::PitchWidth, checkPitchWidth},
      {check::PitchIgnored, checkPitchIgnored},     {check::PitchUnits, checkPitchUnits},
      {check::PitchAlignment, checkPitchAlignment}, {check::ResourceExtent, checkResourceExtent},
      {check::ResourceView, checkResourceView},     {check::SamplerState, checkSamplerState}};
  flow::Trace Run;
  Run.IsComplete = Out.Errors.empty();
  flow::trace(Context, Log, Run);
  for (const auto &[Name, Check] : Checks) {
    Verdicts Found(Name, Run, Context, Log, Out);
    Check(Found);
    Found.finish(Out.Findings);
  }
}

void runChecks(clang::ASTContext &Context, TokenLog &Log, Facts &Out) {
  walk(Context, Log, *removedApiCheck(Log, Out));
  runMisuseChecks(Context, Log, Out);
}

static bool mayMisuse(const SourceFile &File) {
  constexpr llvm::StringLiteral Words[] = {"cudaMallocPitch", "cudaMalloc3D",       "cudaMemcpy2D",
                                           "cudaMallocArray", "reateTextureObject", "texmod::bindTexture"};
  return any_of(Words, [&](llvm::StringRef Word) { return File.bytes().contains(Word); }) && !isShimHeader(File);
}

bool mayDrawFindings(const SourceFile &File) { return namesRemovedApi(File) || mayMisuse(File); }

} // namespace texmod
