// The clang-tidy module: each check hands on its share of the library's findings.
#include "tidy/UnitAnalysis.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;
using namespace clang::tidy;

namespace texmod {
namespace {

class TexmodCheck : public ClangTidyCheck {
public:
  TexmodCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), IsMigration(Name == check::TextureReference),
        Repair(choice(Options.getLocalOrGlobal("Repair", "safe"), "Repair", {"none", "safe", "all"})),
        Route(choice(Options.get("Route", "auto"), "Route", {"auto", "slot"})),
        ShimHeader(Options.get("ShimHeader", "<texmod/texmod.h>")) {}

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    if (IsMigration) {
      Options.store(Stored, "Route", Route);
      Options.store(Stored, "ShimHeader", ShimHeader);
    } else if (Name != check::RemovedApi) {
      Options.store(Stored, "Repair", Repair);
    }
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP, Preprocessor *) override {
    // clang-tidy makes its checks anew for each unit, and drops them before the next.
    static std::weak_ptr<UnitAnalysis> Current;
    if (!(Analysis = Current.lock()))
      Current = Analysis = std::make_shared<UnitAnalysis>(*PP);
    Analysis->Enabled[Name] = Repair == "all"    ? RepairLevel::All
                              : Repair == "none" ? RepairLevel::None
                                                 : RepairLevel::Safe;
    if (IsMigration) {
      Analysis->ForceSlots = Route == "slot";
      Analysis->ShimHeader = ShimHeader;
    }
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    for (const Finding &Each : Analysis->findings())
      if (Each.Check == Name && Each.Level != Finding::Remark)
        report(Each, *Match.SourceManager);
  }

private:
  std::string choice(StringRef Value, StringRef Option, ArrayRef<StringRef> Allowed) {
    if (!is_contained(Allowed, Value))
      configurationDiag("'%0' is not a value of the option '%1'") << Value << Option;
    return Value.str();
  }

  static SourceLocation locate(Place At, SourceManager &SM) {
    const OptionalFileEntryRef File = At ? SM.getFileManager().getOptionalFileRef(At.File->path()) : std::nullopt;
    // Only another configuration may read the file.
    return File ? SM.getComposedLoc(SM.getOrCreateFileID(*File, SrcMgr::C_User), At.Offset) : SourceLocation();
  }

  /// The #include in the main file that leads to Loc, or the start of that file if none does; empty if Loc is in it.
  static SourceLocation inclusionOf(SourceLocation Loc, const SourceManager &SM) {
    if (Loc.isInvalid() || SM.isWrittenInMainFile(Loc))
      return {};
    while (Loc.isValid() && !SM.isWrittenInMainFile(Loc))
      Loc = SM.getIncludeLoc(SM.getFileID(Loc));
    return Loc.isValid() ? Loc : SM.getLocForStartOfFile(SM.getMainFileID());
  }

  void report(const Finding &Each, SourceManager &SM) {
    const bool IsRefusal = Each.Level == Finding::Error && IsMigration;
    {
      DiagnosticBuilder Warning = diag(locate(Each.At, SM), "%0%1");
      Warning << Each.Message
              << (IsRefusal ? "; nothing in this unit is fixed, so run tex-modernize on the whole project" : "");
      for (const Edit &Part : Each.Fix)
        Warning << FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(locate(Part.Range.begin(), SM), locate(Part.Range.after().begin(), SM)),
            Part.Text);
    }
    for (const Note &More : Each.Notes)
      diag(locate(More.At, SM), "%0", DiagnosticIDs::Note) << More.Message;
    // The unit does not build without this fix, so no header filter may hide it; a note in the main file sees to that.
    if (const SourceLocation Line = inclusionOf(locate(Each.At, SM), SM);
        Line.isValid() && (Each.Cure == Finding::Migration || IsRefusal || !Each.Fix.empty()))
      diag(Line, "included from here", DiagnosticIDs::Note);
  }

  std::string Name;
  bool IsMigration;
  std::string Repair, Route, ShimHeader;
  std::shared_ptr<UnitAnalysis> Analysis;
};

class TexmodModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (StringRef Name : check::All)
      if (Name != check::BuildFile)
        Factories.registerCheck<TexmodCheck>(Name);
  }
};

const ClangTidyModuleRegistry::Add<TexmodModule> Registration("texmod", "Migrates CUDA texture references.");

} // namespace
} // namespace texmod
