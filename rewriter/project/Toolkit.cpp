#include "project/Toolkit.h"

#include "source/SourceFile.h"
#include "source/Versions.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace texmod {

std::vector<std::string> Toolkit::flags() const {
  std::vector<std::string> Flags = {"-DTEXMOD_TOOLKIT=" + std::to_string(Version)};
  for (const std::string &Folder : IncludeFolders)
    if (Folder != "/usr/include") // Debian's; naming it again would break the standard library's #include_next.
      Flags.insert(Flags.end(), {"-isystem", Folder});
  return Flags;
}

static std::optional<Toolkit> toolkitAt(const std::string &Root) {
  for (StringRef Layout : {"/include", "/targets/x86_64-linux/include", "/targets/sbsa-linux/include",
                           "/targets/aarch64-linux/include", "/usr/include"}) {
    SmallString<256> Folder;
    if (sys::fs::real_path(Root + Layout, Folder) || !sys::fs::exists(Folder + "/crt/host_defines.h"))
      continue;
    auto Header = MemoryBuffer::getFile(Folder + "/cuda_runtime_api.h");
    Toolkit Found{Root};
    if (!Header ||
        (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim().consumeInteger(10, Found.Version))
      continue;
    Found.IncludeFolders.push_back(Folder.str().str());
    if (sys::fs::is_directory(Folder + "/cccl"))
      Found.IncludeFolders.push_back((Folder + "/cccl").str());
    if (sys::fs::can_execute(Root + "/bin/nvcc"))
      Found.Nvcc = Root + "/bin/nvcc";
    return Found;
  }
  return std::nullopt;
}

/// The program that Nvcc ends up running, since it may be a script or a launcher. Nvcc itself if it does not say.
static std::string realNvcc(const std::string &Nvcc) {
  SmallString<256> Log;
  if (sys::fs::createTemporaryFile("tex-modernize", "log", Log))
    return Nvcc;
  const FileRemover Remover(Log);
  sys::ExecuteAndWait(Nvcc, {Nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"}, std::nullopt, {"", "", Log.str()});
  auto Steps = MemoryBuffer::getFile(Log);
  StringRef Folder = Steps ? (*Steps)->getBuffer().split("#$ _HERE_=").second.split('\n').first : "";
  return Folder.empty() ? Nvcc : (Folder + "/nvcc").str();
}

Expected<Toolkit> findToolkit(StringRef Root) {
  std::vector<std::string> Roots = {Root.str()};
  if (Root.empty()) {
    Roots.clear();
    if (auto Nvcc = sys::findProgramByName("nvcc")) {
      SmallString<256> Real;
      if (!sys::fs::real_path(realNvcc(*Nvcc), Real))
        Roots.push_back(sys::path::parent_path(sys::path::parent_path(Real)).str());
      Roots.push_back(sys::path::parent_path(sys::path::parent_path(*Nvcc)).str());
    }
    for (StringRef Variable : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"})
      if (std::optional<std::string> Value = sys::Process::GetEnv(Variable))
        Roots.push_back(*Value);
    Roots.insert(Roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
  }
  for (const std::string &Candidate : Roots)
    if (std::optional<Toolkit> Found = toolkitAt(Candidate)) {
      if (Found->Version >= OldestToolkit)
        return *Found;
      return failure("the CUDA Toolkit in '" + Candidate + "' is older than 11.8; name a newer one with --cuda-path");
    }
  return failure((Root.empty() ? "no CUDA Toolkit was found" : "'" + Root.str() + "' holds no CUDA Toolkit") +
                 "; name the folder that has bin/nvcc and include/cuda_runtime.h with --cuda-path");
}

} // namespace texmod
