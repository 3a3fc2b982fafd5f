#include "checks/Checks.h"

#include "checks/Misuse.h"
#include "source/Resources.h"

namespace texmod {
namespace {

constexpr std::pair<llvm::StringLiteral, void (*)(Verdicts &)> MisuseChecks[] = {
    {check::BindOffset, checkBindOffset},         {check::PitchWidth, checkPitchWidth},
    {check::PitchIgnored, checkPitchIgnored},     {check::PitchUnits, checkPitchUnits},
    {check::PitchAlignment, checkPitchAlignment}, {check::ResourceExtent, checkResourceExtent},
    {check::ResourceView, checkResourceView},     {check::SamplerState, checkSamplerState}};

bool isMisuse(const Finding &Subject) { return is_contained(make_first_range(MisuseChecks), Subject.Check); }

bool haveSameFix(const Finding &A, const Finding &B) {
  return A.At == B.At && A.Check == B.Check && llvm::equal(A.Fix, B.Fix, [](const Edit &Left, const Edit &Right) {
           return Left.Range == Right.Range && Left.Text == Right.Text;
         });
}

/// Subject, with no more of a repair than each configuration of Home that has its text would make.
Finding agreed(Finding Subject, const Facts &Source, const Unit &Home) {
  for (const Facts &Other : Home.Parses) {
    if (Subject.Fix.empty() || Other.Errors.size() > Source.Errors.size() ||
        !Other.reached(Subject.At.File, Subject.At.File->outline().branchAt(Subject.At.Offset)))
      continue;
    const auto Same = find_if(Other.Findings, [&](const Finding &Each) { return haveSameFix(Each, Subject); });
    if (Same == Other.Findings.end())
      return {Subject.Level, Subject.Check, Subject.At, Subject.Message, Subject.Notes};
    Subject.Cure = std::max(Subject.Cure, Same->Cure);
  }
  return Subject;
}

class Misuse : public Migration {
public:
  explicit Misuse(const Policy &Rules) : Rules(Rules) {}

  Readers needsParse(const SourceFile &File) const override {
    const bool NamesSubject = any_of(flow::Subjects, [&](llvm::StringRef Word) { return File.bytes().contains(Word); });
    return NamesSubject && !isShimHeader(File) ? Readers::One : Readers::None;
  }

  void inspect(clang::ASTContext &Context, TokenLog &Log, Facts &Out) const override {
    flow::Trace Run;
    Run.IsComplete = Out.Errors.empty();
    flow::trace(Context, Log, Run);
    for (const auto &[Name, Check] : MisuseChecks) {
      if (!Rules.IsEnabled(Name))
        continue;
      Verdicts Found(Name, Run, Context, Log, Out);
      Check(Found);
      Found.finish(Out.Findings);
    }
  }

  void propose(const Evidence &Known, Proposal &Out) override {
    for (const Unit &Each : Known.Units)
      for (const Facts &Found : Each.Parses)
        for (const Finding &Mistake : llvm::make_filter_range(Found.Findings, isMisuse)) {
          // The user may never build a derived configuration, so it speaks only for the text that it alone has.
          if (Found.Config.IsDerived && Known.Read.wasSeenAsGiven(Mistake.At))
            continue;
          Finding &Added = Out.Findings.emplace_back(agreed(Mistake, Found, Each));
          if (Added.Realigns && !Rules.IsEnabled(check::TextureReference))
            withdrawRealignment(Added, Rules);
        }
  }

private:
  const Policy &Rules;
};

} // namespace

bool looksForMisuse(const Policy &Rules) { return any_of(make_first_range(MisuseChecks), Rules.IsEnabled); }

std::unique_ptr<Migration> misuseChecks(const Policy &Rules) { return std::make_unique<Misuse>(Rules); }

} // namespace texmod
