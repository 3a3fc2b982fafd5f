#include "tidy/UnitAnalysis.h"

#include "edit/Apply.h"
#include "frontend/Dialect.h"
#include "source/LegacyNames.h"
#include "source/Resources.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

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
                   inlined("texmod_references.h") + inlined("texmod_clang.h") + "#endif\n");

  // nvcc 13 finds Thrust in this folder by itself.
  HeaderSearch &Headers = PP.getHeaderSearchInfo();
  for (const DirectoryLookup &Folder : Headers.search_dir_range())
    if (auto Libraries = PP.getFileManager().getOptionalDirectoryRef(Folder.getName().str() + "/cccl"))
      return Headers.AddSystemSearchPath(DirectoryLookup(*Libraries, SrcMgr::C_System, false));
}

/// The unit of PP, with those of its flags that change what it means.
static Options optionsOf(Preprocessor &PP, StringRef Main) {
  auto Absolute = [&](StringRef Name) {
    SmallString<256> Path = Name;
    PP.getFileManager().makeAbsolutePath(Path);
    return realPath(Path);
  };
  const LangOptions &Language = PP.getLangOpts();
  Options Asked{{Absolute(Main)}, {"-x", Language.CUDA ? "cu" : "c++"}};
  Asked.IsOneUnit = true;
  Asked.Flags.emplace_back(Language.CPlusPlus20 ? "-std=c++20" : Language.CPlusPlus17 ? "-std=c++17" : "-std=c++14");
  if (Language.GPURelocatableDeviceCode)
    Asked.Flags.emplace_back("-rdc=true");
  for (const auto &[Macro, IsUndefined] : PP.getPreprocessorOpts().Macros)
    Asked.Flags.push_back((IsUndefined ? "-U" : "-D") + Macro);
  for (const std::string &Header : PP.getPreprocessorOpts().Includes)
    if (!StringRef(Header).starts_with("__clang"))
      Asked.Flags.insert(Asked.Flags.end(),
                         {"-include", llvm::sys::fs::exists(Absolute(Header)) ? Absolute(Header) : Header});
  const HeaderSearchOptions &Search = PP.getHeaderSearchInfo().getHeaderSearchOpts();
  for (const HeaderSearchOptions::Entry &Each : Search.UserEntries) {
    const std::string Folder = Absolute(Each.Path);
    if (Asked.CudaPath.empty() && llvm::sys::fs::exists(Folder + "/cuda_runtime.h"))
      Asked.CudaPath = llvm::sys::path::parent_path(Folder);
    else if (Each.Group <= frontend::Angled)
      Asked.Flags.insert(Asked.Flags.end(), {"-I", Folder});
    else if (!isUnder(Folder, realPath(Search.ResourceDir)) && !isUnder(Folder, "/usr/include"))
      Asked.Flags.insert(Asked.Flags.end(), {"-isystem", Folder});
  }
  return Asked.CudaPath.empty() && !Language.CUDA ? Options() : Asked;
}

UnitAnalysis::UnitAnalysis(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(SM.getMainFileID());
  if (!Entry || !PP.getLangOpts().CPlusPlus)
    return;
  Asked = optionsOf(PP, Entry->getName());
  // The rest is for clang-tidy's own parse, whose errors would keep it from applying any fix.
  const SourceFile Main(Entry->getName().str(), SM.getBufferData(SM.getMainFileID()).str(), /*Editable=*/false);
  if (PP.getLangOpts().CUDA || Main.bytes().contains("cuda") || !legacyTokens(Main).empty())
    declareRemovedApi(PP);
  if (const std::optional<std::string> Mended = PP.getLangOpts().CUDA ? respell(Main) : std::nullopt)
    SM.overrideFileContents(*Entry, llvm::MemoryBuffer::getMemBufferCopy(*Mended));
}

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

llvm::Expected<Outcome> UnitAnalysis::analyze() {
  if (Asked.Paths.empty())
    return Outcome();
  if (llvm::Error Failed = Project::load(Asked).moveInto(Sources))
    return Failed;
  Policy Rules;
  Rules.SeesOneUnit = true;
  Rules.Leanest = ForceSlots ? Route::WaitingSlot : Route::Object;
  Rules.IsEnabled = [&](StringRef Check) { return Enabled.count(Check) != 0; };
  Rules.Repair = [&](StringRef Check) { return Enabled.find(Check)->second; };
  // The option names texmod.h, which has the device properties too. The other parts lie beside it.
  Rules.ShimInclude = [&](const SourceFile &, ShimPart Part, const FileSet &) {
    if (Part <= ShimPart::Whole)
      return ShimHeader;
    return ShimHeader.substr(0, ShimHeader.find_last_of("/<\"", ShimHeader.size() - 2) + 1) + headerOf(Part).str() +
           ShimHeader.back();
  };
  return run(*Sources, migrationsFor(Rules), Rules, {/*Jobs=*/1, [](size_t, size_t, StringRef) {}});
}

const std::vector<Finding> &UnitAnalysis::findings() {
  if (Findings)
    return *Findings;
  llvm::Expected<Outcome> Result = analyze();
  if (!Result)
    return Findings.emplace(1, Finding{Finding::Error, Enabled.begin()->first, {}, toString(Result.takeError())});
  separateFixes(*Result);
  return Findings.emplace(std::move(Result->Findings));
}

} // namespace texmod
