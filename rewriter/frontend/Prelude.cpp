#include "frontend/Prelude.h"

#include "source/Resources.h"

#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
namespace fs = llvm::sys::fs;

namespace texmod {
namespace {

constexpr llvm::StringLiteral PreludeName = "texmod_prelude.h";

class PrecompileAction : public GeneratePCHAction {
public:
  PrecompileAction(std::string Output, bool HasBodies) : Output(std::move(Output)), HasBodies(HasBodies) {}
  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.getFrontendOpts().OutputFile = Output;
    Compiler.getFrontendOpts().SkipFunctionBodies = !HasBodies;
    return true;
  }

private:
  std::string Output;
  bool HasBodies;
};

std::vector<std::string> commandLine(const Prelude &Kind) {
  std::vector<std::string> Command = {"clang++",
                                      "--no-default-config",
                                      "-fsyntax-only",
                                      "-std=" + Kind.Standard,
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
                                      "-fpch-instantiate-templates",
                                      "-Xclang",
                                      "-fallow-pch-with-compiler-errors"};
  // The toolkit is named by its include folders alone: Clang's own CUDA headers and its search stay out of it.
  // The prelude puts every function on the device too, where Clang 19 refuses a `...` unless told otherwise.
  if (Kind.IsForNvcc)
    Command.insert(Command.end(),
                   {"-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/texmod-prelude",
                    "-fgpu-rdc", "-Xclang", "-fcuda-allow-variadic-functions"});
  else
    Command.emplace_back("-xc++");
  return Command;
}

/// Empty if the file cannot be read.
std::string checksumOf(const Twine &Path) {
  const auto Bytes = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return Bytes ? llvm::utohexstr(llvm::xxh3_64bits((*Bytes)->getBuffer())) : "";
}

} // namespace

std::string PreludeCache::precompile(Invocation Plain, bool HasBodies) const {
  llvm::SmallString<256> Path;
  if (!llvm::sys::path::cache_directory(Path))
    return "";
  Plain.Command.push_back((PreludeFolder + PreludeName).str());
  std::string Key = TEXMOD_VERSION + getClangFullVersion() + llvm::join(Plain.Command, " ");
  Key += Plain.Headers.at(PreludeName.str()) + (HasBodies ? "bodies" : "");
  for (const Resource &Header : preludeHeaders())
    Key += Header.Bytes;
  // Installing another toolkit or standard library changes one of these folders.
  for (const std::string &Folder : ToolkitFlags)
    if (fs::file_status Status; !fs::status(Folder, Status))
      Key += std::to_string(Status.getLastModificationTime().time_since_epoch().count());
  llvm::sys::path::append(Path, "tex-modernize", llvm::utohexstr(llvm::xxh3_64bits(Key)) + ".pch");

  // Clang trusts a precompiled header, so a file beside it holds its checksum.
  const std::string Seal = (Path + ".sum").str();
  if (const auto Expected = llvm::MemoryBuffer::getFile(Seal);
      Expected && (*Expected)->getBufferSize() != 0 && (*Expected)->getBuffer() == checksumOf(Path))
    return Path.str().str();
  if (fs::create_directories(llvm::sys::path::parent_path(Path)))
    return "";
  IgnoringDiagConsumer Ignore;
  const std::string Fresh = (Path + "." + Twine(llvm::sys::Process::getProcessId())).str();
  Plain.run(std::make_unique<PrecompileAction>(Fresh, HasBodies), Ignore);
  const std::string Checksum = checksumOf(Fresh);
  if (fs::rename(Fresh, Path))
    return "";
  llvm::consumeError(llvm::writeToOutput(Seal, [&](raw_ostream &Out) {
    Out << Checksum;
    return llvm::Error::success();
  }));
  return Path.str().str();
}

Invocation PreludeCache::start(const Prelude &Kind) {
  Invocation Job{commandLine(Kind)};
  append_range(Job.Command, ToolkitFlags);
  // Clang may read this again while it uses the precompiled form, so it is always mounted.
  Job.Headers[PreludeName.str()] = Kind.IsForNvcc ? "#include \"texmod_nvcc.h\"\n" : "#include \"texmod_host.h\"\n";
  if (!Kind.Library.empty())
    Job.Headers[PreludeName.str()] += ("#include <" + Kind.Library + ">\n").str();
  const std::lock_guard<std::mutex> Guard(Lock);
  auto [Entry, IsNew] = Precompiled.try_emplace(Kind);
  if (IsNew)
    Entry->second = precompile(Job, Kind.HasBodies);
  if (Entry->second.empty())
    Job.Command.insert(Job.Command.end(), {"-include", (PreludeFolder + PreludeName).str()});
  else
    Job.Command.insert(Job.Command.end(),
                       {"-Xclang", "-include-pch", "-Xclang", Entry->second, "-Xclang", "-fno-validate-pch"});
  return Job;
}

} // namespace texmod
