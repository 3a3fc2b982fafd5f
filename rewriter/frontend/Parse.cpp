#include "frontend/Parse.h"

#include "frontend/Switches.h"
#include "frontend/TokenLog.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclBase.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace texmod {
namespace {

/// Puts Clang's errors into the facts.
class ErrorLog : public DiagnosticConsumer {
public:
  explicit ErrorLog(Facts &Out) : Out(Out) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    if (Level == DiagnosticsEngine::Note && Unplaced && !Unplaced->At)
      Unplaced->At = Log->visible(Info.getLocation());
    if (Level < DiagnosticsEngine::Error)
      return;
    Unplaced = nullptr;
    llvm::SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    const SourceLocation Loc = Info.getLocation();
    const unsigned End = Out.Main->bytes().rtrim().size();
    if (Level == DiagnosticsEngine::Fatal || !Log)
      Fatal = Fatal.empty() ? Text.str().str() : Fatal;
    else if (Text == "expected '}'" && Log->SM.isInMainFile(Loc) && Log->SM.getFileOffset(Loc) >= End)
      Out.Refusals.emplace_back(Reason::Truncated, Place{Out.Main, End});
    else if (const Place At = Log->visible(Loc))
      userError(At, Text, Info);
    else if (Loc.isValid())
      libraryError(Log->SM.getFileLoc(Loc), Text);
  }

  const TokenLog *Log = nullptr;
  std::string Fatal;

private:
  void userError(Place At, StringRef Text, const Diagnostic &Info) {
    constexpr unsigned UnknownName[] = {
        diag::err_undeclared_var_use, diag::err_unknown_typename,          diag::err_no_member,
        diag::err_no_member_template, diag::err_typename_nested_not_found, diag::err_unknown_template_name};
    Out.Errors.push_back({At, Text.str()});
    if (Info.getID() == diag::err_pp_hash_error)
      Out.Doubts.push_back({Doubt::ErrorDirective, At});
    else if (const Site Name = Log->token(Info.getLocation()); Name && is_contained(UnknownName, Info.getID()))
      Out.Doubts.push_back({Doubt::UnknownName, Name.Text.begin(), Name.Text.text().str()});
  }

  void libraryError(SourceLocation Loc, StringRef Text) {
    const std::string Key = (Log->SM.getFilename(Loc) + ":" + Twine(Log->SM.getFileOffset(Loc))).str();
    Unplaced = &Out.LibraryErrors.emplace(Key, Note{{}, Text.str()}).first->second;
    if (const std::vector<Place> Includes = Log->includeStack(Loc); !Includes.empty())
      Fallbacks.emplace_back(Unplaced, Includes.front());
  }

  void EndSourceFile() override {
    for (auto [Error, Include] : Fallbacks)
      Error->At = Error->At ? Error->At : Include;
  }

  Facts &Out;
  Note *Unplaced = nullptr; ///< The last error, if it is a library's. One of its notes may be in the user's code.
  std::vector<std::pair<Note *, Place>> Fallbacks;
};

class SkipMissing : public PPCallbacks {
  bool FileNotFound(StringRef) override { return true; }
};

class AnalyzeAction : public ASTFrontendAction {
public:
  AnalyzeAction(const ParseJob &Job, Analysis Analyze, ErrorLog &Errors, Facts &Out, bool &Finished)
      : Job(Job), Analyze(Analyze), Errors(Errors), Out(Out), Finished(Finished) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    struct Consumer : ASTConsumer {
      explicit Consumer(AnalyzeAction &Owner) : Owner(Owner) {}
      void HandleTranslationUnit(ASTContext &Context) override { Owner.finish(Context); }
      bool shouldSkipFunctionBody(Decl *D) override { return Owner.Log->isLibrary(D->getLocation()); }
      AnalyzeAction &Owner;
    };
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<SkipMissing>());
    Log = std::make_unique<TokenLog>(PP, Job.Read, Out);
    applyPins(Job.Config.Macros, PP, *Log);
    Errors.Log = Log.get();
    Compiler.getFrontendOpts().SkipFunctionBodies = !Job.Config.ReadsLibraryBodies;
    return std::make_unique<Consumer>(*this);
  }

private:
  void finish(ASTContext &Context) {
    Log->finish();
    Out.Text.Switches = readSwitches(Job.Switches, getCompilerInstance().getPreprocessor());
    Analyze(Context, *Log, Out);
    Finished = true;
  }

  const ParseJob &Job;
  Analysis Analyze;
  ErrorLog &Errors;
  Facts &Out;
  bool &Finished;
  std::unique_ptr<TokenLog> Log;
};

} // namespace

llvm::Expected<Facts> parse(const ParseJob &Job, PreludeCache &Preludes, Analysis Analyze) {
  Invocation Clang = Preludes.start(Job.Before);
  Clang.Read = Job.Read;
  Clang.Pinned = Job.Config.Macros;
  Clang.Spellings = Job.Spellings;
  Clang.Headers["texmod_job.h"] = pinDefinitions(Job.Config.Macros) +
                                  (Job.IsCuda ? "" : "#undef __CUDACC__\n#undef __NVCC__\n") +
                                  (Job.IsRdc ? "#define __CUDACC_RDC__ 1\n" : "");
  // Where the tree lacks a header of the SDK, its stand-ins serve.
  for (const SdkHeader &Each : sdkHeaders())
    for (ShimPart Part : llvm::concat<const ShimPart>(ArrayRef(Each.Always), Each.IfUsed))
      Clang.Headers[Each.Name.str()] += "#include \"texmod/" + headerOf(Part).str() + "\"\n";
  if (Job.HasReferences) // Found through -idirafter, it counts as a system header.
    Clang.Command.insert(Clang.Command.end(), {"-include", "texmod_references.h"});
  Clang.Command.insert(Clang.Command.end(), {"-include", (PreludeFolder + "texmod_job.h").str()});
  append_range(Clang.Command, Job.Flags);
  Clang.Command.insert(Clang.Command.end(), {"-idirafter", PreludeFolder.str(), Job.Path});

  Facts Out{Job.Main, Job.Config, Job.IsRdc};
  ErrorLog Errors(Out);
  bool Finished = false;
  if (!Clang.run(std::make_unique<AnalyzeAction>(Job, Analyze, Errors, Out, Finished), Errors))
    return failure("crashed on this file");
  if (!Finished || !Errors.Fatal.empty())
    return failure("gave up on this file: " + Errors.Fatal);
  return Out;
}

} // namespace texmod
