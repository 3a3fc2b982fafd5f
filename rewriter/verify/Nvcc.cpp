#include "verify/Nvcc.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace texmod {

/// What nvcc printed, if it failed.
static std::optional<std::string> compile(StringRef Nvcc, const UnitSpec &Spec, const CompileFlags &Flags) {
  SmallString<128> Log, Object;
  if (sys::fs::createTemporaryFile("texmod", "log", Log) || sys::fs::createTemporaryFile("texmod", "o", Object))
    return "no temporary file could be made";
  const FileRemover RemoveLog(Log), RemoveObject(Object);
  std::vector<std::string> Command = Flags.forNvcc();
  Command.insert(Command.begin(), {Nvcc.str(), "-c", "-w", "-o", Object.str().str()});
  if (const unsigned Newest = Flags.Architectures.empty() ? 0 : *max_element(Flags.Architectures);
      Newest > OldestArchitecture)
    Command.push_back("-arch=sm_" + std::to_string(Newest));
  else
    Command.emplace_back("-arch=sm_75");
  if (Spec.Kind == FileKind::Cuda)
    Command.insert(Command.end(), {"-x", "cu"});
  Command.push_back(Spec.Path);
  std::string Problem;
  if (sys::ExecuteAndWait(Nvcc, std::vector<StringRef>(Command.begin(), Command.end()), std::nullopt,
                          {StringRef(), Log.str(), Log.str()}, 0, 0, &Problem) == 0)
    return std::nullopt;
  auto Output = MemoryBuffer::getFile(Log);
  return Problem + (Output ? (*Output)->getBuffer().str() : "");
}

std::vector<Finding> verify(const Project &Sources, const std::vector<Unit> &Units, const Outcome &Result,
                            const Options &Asked) {
  std::vector<Finding> Failures(Units.size());
  DefaultThreadPool Pool(hardware_concurrency(Asked.Jobs));
  for (size_t Index = 0; Index < Units.size(); ++Index) {
    if (Units[Index].Is != Unit::Given ||
        none_of(Units[Index].Files, [&](const SourceFile *File) { return Result.Edits.count(File); }))
      continue;
    Pool.async([&, Index] {
      const UnitSpec &Spec = Sources.Units[Index];
      for (const CompileFlags &Flags : Spec.Configurations) {
        const std::optional<std::string> Output = compile(Sources.Cuda.Nvcc, Spec, Flags);
        if (!Output)
          continue;
        Failures[Index] = {Finding::Error, check::Verify.str(), {}, "nvcc cannot compile '" + Spec.Path + "'"};
        constexpr size_t MostLines = 12;
        for (StringRef Line : split(*Output, '\n'))
          if (!Line.trim().empty() && Failures[Index].Notes.size() < MostLines)
            Failures[Index].Notes.push_back({{}, Line.rtrim().str()});
        return;
      }
    });
  }
  Pool.wait();
  erase_if(Failures, [](const Finding &Each) { return Each.Message.empty(); });
  return Failures;
}

} // namespace texmod
