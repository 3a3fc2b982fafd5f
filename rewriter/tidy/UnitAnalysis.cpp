#include "tidy/UnitAnalysis.h"

#include "checks/Checks.h"
#include "edit/Apply.h"
#include "frontend/Collect.h"
#include "frontend/Dialect.h"
#include "source/LegacyNames.h"
#include "source/Resources.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace texmod {

/// A prelude header as text for the predefines, marked as a system header's.
static std::string inlined(StringRef Name) {
  StringRef Bytes = find_if(preludeHeaders(), [&](const Resource &Header) { return Header.Name == Name; })->Bytes;
  return "# 1 \"" + Name.str() + "\" 3\n" + Bytes.str() + "# 1 \"<built-in>\"\n";
}

static void declareRemovedApi(Preprocessor &PP) {
  std::string Text = PP.getPredefines();
  Text.insert(std::min(Text.find("#include "), Text.size()), inlined("texmod_fields.h"));
  PP.setPredefines(Text + "\n#if __has_include(<cuda_runtime.h>)\n" + inlined("texmod_legacy.h") +
                   inlined("texmod_clang.h") + "#endif\n");

  // nvcc 13 finds Thrust in this folder by itself.
  HeaderSearch &Headers = PP.getHeaderSearchInfo();
  for (const DirectoryLookup &Folder : Headers.search_dir_range())
    if (auto Libraries = PP.getFileManager().getOptionalDirectoryRef(Folder.getName().str() + "/cccl"))
      return Headers.AddSystemSearchPath(DirectoryLookup(*Libraries, SrcMgr::C_System, false));
}

UnitAnalysis::UnitAnalysis(Preprocessor &PP) : Sources([](StringRef) { return true; }), Units(1) {
  Facts &Found = Units.front().Parses.emplace_back();
  Log = std::make_unique<TokenLog>(PP, Sources, Found);
  SourceManager &SM = PP.getSourceManager();
  const SourceFile *Main = Units.front().Main = Found.Main = Log->fileOf(SM.getMainFileID());
  Found.IsRdc = PP.getLangOpts().GPURelocatableDeviceCode;
  if (!Main || !PP.getLangOpts().CPlusPlus)
    return;
  if (PP.getLangOpts().CUDA || Main->bytes().contains("cuda") || !legacyTokens(*Main).empty())
    declareRemovedApi(PP);
  if (const std::optional<std::string> Mended = PP.getLangOpts().CUDA ? respellLaunches(*Main) : std::nullopt)
    SM.overrideFileContents(*SM.getFileEntryRefForID(SM.getMainFileID()),
                            llvm::MemoryBuffer::getMemBufferCopy(*Mended));
}

UnitAnalysis::~UnitAnalysis() = default;

/// clang-tidy drops fixes that touch, so edits that do become one, in the fix of the first finding to have a part.
static void separateFixes(Outcome &Result) {
  std::map<Place, Finding *> Owners;
  for (Finding &Each : Result.Findings)
    for (const Edit &Part : std::exchange(Each.Fix, {}))
      if (Each.Applied)
        Owners.emplace(Part.Range.begin(), &Each);
  for (auto &Entry : Result.Edits)
    for (Edit &Joined : coalesce(std::move(Entry.second)))
      Owners.at(Joined.Range.begin())->Fix.push_back(std::move(Joined));
}

const std::vector<Finding> &UnitAnalysis::findings(ASTContext &Context) {
  Unit &Only = Units.front();
  Facts &Found = Only.Parses.front();
  if (Findings || !Only.Main || !Log->Language.CPlusPlus)
    return Findings ? *Findings : Findings.emplace();
  Policy Rules;
  Rules.Planning.OneUnit = true;
  Rules.Planning.ForceSlots = ForceSlots;
  Rules.IsEnabled = [&](StringRef Check) { return Enabled.count(Check) != 0; };
  Rules.Repair = [&](StringRef Check) { return Enabled.find(Check)->second; };
  Rules.ShimHeader = [&](const SourceFile &) { return ShimHeader; };

  if (Log->SM.getDiagnostics().hasErrorOccurred())
    Found.Errors.push_back({{Only.Main, 0}, "this unit has compile errors"});
  collectFacts(Context, *Log, Found);
  runChecks(Context, *Log, Rules.IsEnabled, Found);
  for (const auto &Entry : Found.Seen)
    Only.Files.insert(Entry.first);
  if (none_of(Only.Files, [](const SourceFile *File) { return File->bytes().contains("__CUDA_ARCH__"); }))
    append_range(Found.Findings, Found.DeviceFindings);

  Outcome Result = decide(Units, {}, Rules);
  separateFixes(Result);
  return Findings.emplace(std::move(Result.Findings));
}

Place UnitAnalysis::inclusionOf(const SourceFile *File) const {
  const Facts &Found = Units.front().Parses.front();
  Place Line;
  for (; File != Found.Main && Found.IncludedAt.count(File); File = Line.File)
    Line = Found.IncludedAt.at(File);
  return Line;
}

} // namespace texmod
