#include "frontend/Parse.h"

#include "frontend/Dialect.h"
#include "frontend/TokenLog.h"
#include "source/Resources.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclBase.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
namespace vfs = llvm::vfs;

namespace texmod {
namespace {

constexpr llvm::StringLiteral PreludeFolder = "/texmod-prelude/";
constexpr llvm::StringLiteral IncludePrelude = "#include \"texmod_nvcc.h\"\n";
/// Clang may read this again during a parse, so it holds the same bytes there.
constexpr llvm::StringLiteral PrecompiledSource = "/texmod-prelude/texmod_precompiled.h";

/// Gives Clang the bytes that the rest of the run sees, in a dialect that it can read.
class SourceView : public vfs::ProxyFileSystem {
public:
  SourceView(SourceSet &Sources, ArrayRef<std::string> Flags)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), Sources(Sources) {
    for (size_t Index = 1; Index < Flags.size(); ++Index)
      if (Flags[Index - 1] == "-isystem")
        Libraries.push_back(Flags[Index] + "/");
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Name) override {
    const std::string Path = Name.str();
    auto Real = ProxyFileSystem::openFileForRead(Name);
    auto IsUnder = [&](StringRef Folder) { return StringRef(Path).starts_with(Folder); };
    if (!Real || any_of(Libraries, IsUnder) || IsUnder("/usr/include/") || IsUnder("/usr/lib/") || IsUnder("/usr/bin/"))
      return Real;
    const SourceFile *Source = StringRef(Path).ends_with(".pch") ? nullptr : Sources.tryRead(Path);
    auto Status = (*Real)->status();
    if (!Source || !Status)
      return Real;
    return std::make_unique<Text>(vfs::Status::copyWithNewSize(*Status, Source->bytes().size()), *Source);
  }

private:
  struct Text : vfs::File {
    Text(vfs::Status Status, const SourceFile &Source) : Status(std::move(Status)), Source(Source) {}
    llvm::ErrorOr<vfs::Status> status() override { return Status; }
    std::error_code close() override { return {}; }
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine &Name, int64_t, bool, bool) override {
      if (std::optional<std::string> Mended = respellLaunches(Source))
        return llvm::MemoryBuffer::getMemBufferCopy(*Mended, Name);
      return llvm::MemoryBuffer::getMemBuffer(Source.bytes(), Source.path());
    }
    vfs::Status Status;
    const SourceFile &Source;
  };

  SourceSet &Sources;
  std::vector<std::string> Libraries;
};

/// Keeps the errors in the user's code, and those that have no place.
class ErrorLog : public DiagnosticConsumer {
public:
  explicit ErrorLog(Facts &Out) : Out(Out) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
    constexpr size_t MostKept = 200;
    constexpr unsigned UnknownName[] = {
        diag::err_undeclared_var_use, diag::err_unknown_typename,          diag::err_no_member,
        diag::err_no_member_template, diag::err_typename_nested_not_found, diag::err_unknown_template_name};
    if (Level < DiagnosticsEngine::Error || (Level != DiagnosticsEngine::Fatal && Out.Errors.size() >= MostKept))
      return;
    const unsigned End = Out.Main->bytes().rtrim().size();
    llvm::SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    if (Level == DiagnosticsEngine::Fatal || !Log)
      Fatal = Fatal.empty() ? Text.str().str() : Fatal;
    else if (Text == "expected '}'" && Log->SM.isInMainFile(Info.getLocation()) &&
             Log->SM.getFileOffset(Info.getLocation()) >= End)
      Out.Refusals.push_back({{Out.Main, End}, "this file ends in the middle of a declaration"});
    else if (const Place At = Log->visible(Info.getLocation())) {
      Out.Errors.push_back({At, Text.str().str()});
      if (const Site Name = Log->token(Info.getLocation()); Name && is_contained(UnknownName, Info.getID()))
        Out.UnknownNames.push_back(Name.Text.begin());
    }
  }

  const TokenLog *Log = nullptr;
  std::string Fatal;

private:
  Facts &Out;
};

class SkipMissing : public PPCallbacks {
  bool FileNotFound(StringRef) override { return true; }
};

class AnalyzeAction : public ASTFrontendAction {
public:
  AnalyzeAction(SourceSet &Sources, const Parser::Analysis &Analyze, ErrorLog &Errors, Facts &Out, bool &Finished)
      : Sources(Sources), Analyze(Analyze), Errors(Errors), Out(Out), Finished(Finished) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    struct Consumer : ASTConsumer {
      explicit Consumer(AnalyzeAction &Owner) : Owner(Owner) {}
      void HandleTranslationUnit(ASTContext &Context) override {
        Owner.Analyze(Context, *Owner.Log, Owner.Out);
        Owner.Finished = true;
      }
      bool shouldSkipFunctionBody(Decl *D) override { return Owner.Log->isLibrary(D->getLocation()); }
      AnalyzeAction &Owner;
    };
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SkipMissing>());
    Log = std::make_unique<TokenLog>(Compiler.getPreprocessor(), Sources, Out);
    Errors.Log = Log.get();
    Compiler.getFrontendOpts().SkipFunctionBodies = SkipsLibraryBodies;
    return std::make_unique<Consumer>(*this);
  }

  bool SkipsLibraryBodies = false;

private:
  SourceSet &Sources;
  const Parser::Analysis &Analyze;
  ErrorLog &Errors;
  Facts &Out;
  bool &Finished;
  std::unique_ptr<TokenLog> Log;
};

class PrecompileAction : public GeneratePCHAction {
public:
  explicit PrecompileAction(std::string Output) : Output(std::move(Output)) {}
  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.getFrontendOpts().OutputFile = Output;
    return true;
  }

private:
  std::string Output;
};

/// Runs Action on a stack as deep as the compiler's own. False if Clang crashed.
bool runClang(std::vector<std::string> Command, std::unique_ptr<FrontendAction> Action, DiagnosticConsumer &Errors,
              SourceSet &Sources, StringRef Extra) {
  auto Memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const Resource &Header : preludeHeaders())
    Memory->addFile(PreludeFolder + Header.Name, 0, llvm::MemoryBuffer::getMemBuffer(Header.Bytes));
  for (const Resource &Header : shimHeaders())
    Memory->addFile(PreludeFolder + "texmod/" + Header.Name, 0, llvm::MemoryBuffer::getMemBuffer(Header.Bytes));
  Memory->addFile(PrecompiledSource, 0, llvm::MemoryBuffer::getMemBuffer(IncludePrelude));
  Memory->addFile(PreludeFolder + "texmod_job.h", 0, llvm::MemoryBuffer::getMemBufferCopy(Extra));
  auto Both =
      llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(llvm::makeIntrusiveRefCnt<SourceView>(Sources, Command));
  Both->pushOverlay(Memory);
  auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Both);
  tooling::ToolInvocation Invocation(std::move(Command), std::move(Action), Files.get());
  Invocation.setDiagnosticConsumer(&Errors);
  constexpr unsigned StackSize = 64U << 20;
  return llvm::CrashRecoveryContext().RunSafelyOnThread([&] { Invocation.run(); }, StackSize);
}

} // namespace

Parser::Parser(SourceSet &Sources, std::vector<std::string> ToolkitFlags, Analysis Analyze)
    : Sources(Sources), ToolkitFlags(std::move(ToolkitFlags)), Analyze(std::move(Analyze)) {
  llvm::CrashRecoveryContext::Enable();
}

std::vector<std::string> Parser::commandLine(StringRef Standard) const {
  // The toolkit is named by its include folders alone: Clang's own CUDA headers and its search stay out of it.
  std::vector<std::string> Command = {TEXMOD_CLANG_PATH,
                                      "-fsyntax-only",
                                      "-xcuda",
                                      "--cuda-host-only",
                                      "-nocudainc",
                                      "-nocudalib",
                                      "--cuda-path=/texmod-prelude",
                                      "-fgpu-rdc",
                                      "-nobuiltininc",
                                      "-std=" + Standard.str(),
                                      "-w",
                                      "-ferror-limit=0",
                                      "-fno-spell-checking",
                                      "-fno-caret-diagnostics",
                                      "-fbracket-depth=2048",
                                      "-Wno-register",
                                      "-Wno-c++11-narrowing",
                                      "-Wno-reserved-user-defined-literal",
                                      "-Wno-invalid-constexpr",
                                      "-Wno-dynamic-exception-spec",
                                      "-Wno-missing-template-arg-list-after-template-kw",
                                      "-Xclang",
                                      "-fallow-pch-with-compiler-errors",
                                      "-isystem",
                                      TEXMOD_CLANG_HEADERS};
  append_range(Command, ToolkitFlags);
  return Command;
}

std::string Parser::precompiled(const std::string &Standard) {
  std::lock_guard<std::mutex> Guard(Lock);
  auto [Entry, IsNew] = Precompiled.try_emplace(Standard);
  llvm::SmallString<256> Path;
  if (!IsNew || !llvm::sys::path::cache_directory(Path))
    return Entry->second;

  std::vector<std::string> Command = commandLine(Standard);
  Command.push_back(PrecompiledSource.str());
  std::string Key = TEXMOD_VERSION + getClangFullVersion() + llvm::join(Command, " ");
  for (const Resource &Header : preludeHeaders())
    Key += Header.Bytes;
  // Installing another toolkit or standard library changes one of these folders.
  for (const std::string &Folder : llvm::concat<const std::string>(ToolkitFlags, ArrayRef<std::string>{"/usr/include"}))
    if (llvm::sys::fs::file_status Status; !llvm::sys::fs::status(Folder, Status))
      Key += std::to_string(Status.getLastModificationTime().time_since_epoch().count());
  llvm::sys::path::append(Path, "tex-modernize", llvm::utohexstr(llvm::xxh3_64bits(Key)) + ".pch");
  if (!llvm::sys::fs::exists(Path) && !llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path))) {
    IgnoringDiagConsumer Ignore;
    runClang(std::move(Command), std::make_unique<PrecompileAction>(Path.str().str()), Ignore, Sources, "");
  }
  return Entry->second = llvm::sys::fs::exists(Path) ? Path.str().str() : "";
}

llvm::Expected<Facts> Parser::parse(const ParseJob &Job) {
  std::vector<std::string> Command = commandLine(Job.Standard);
  const std::string Prelude = precompiled(Job.Standard);
  std::string Extra = Prelude.empty() ? IncludePrelude.str() : "";
  if (!Prelude.empty())
    Command.insert(Command.end(), {"-Xclang", "-include-pch", "-Xclang", Prelude, "-Xclang", "-fno-validate-pch"});
  if (!Job.IsCuda)
    Extra += "#undef __CUDACC__\n#undef __NVCC__\n";
  if (Job.IsRdc)
    Extra += "#define __CUDACC_RDC__ 1\n";
  if (Job.ForDevice)
    Extra += "#define __CUDA_ARCH__ " + std::to_string(Job.Architecture) + "\n";
  Command.insert(Command.end(), {"-include", (PreludeFolder + "texmod_job.h").str()});
  append_range(Command, Job.Flags);
  Command.insert(Command.end(), {"-idirafter", PreludeFolder.str(), Job.Path});

  Facts Out;
  Out.Main = Job.Main;
  Out.IsRdc = Job.IsRdc;
  ErrorLog Errors(Out);
  bool Finished = false;
  auto Action = std::make_unique<AnalyzeAction>(Sources, Analyze, Errors, Out, Finished);
  Action->SkipsLibraryBodies = Job.SkipsLibraryBodies;
  if (!runClang(std::move(Command), std::move(Action), Errors, Sources, Extra))
    return failure("Clang crashed on this file");
  if (!Finished || !Errors.Fatal.empty())
    return failure("Clang gave up on this file: " + Errors.Fatal);
  return Out;
}

} // namespace texmod
