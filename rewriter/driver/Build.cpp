#include "driver/Build.h"

#include "source/LegacyNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace texmod {

constexpr unsigned OldestArchitecture = 75;

static Finding tooOld(Place At, unsigned Number) {
  return {Finding::Warning, check::RemovedApi.str(), At,
          formatv("CUDA 13 cannot compile for sm_{0}; build for sm_75 or later, as with -arch=native", Number)};
}

/// The first architecture below sm_75 that File names outside a comment.
static std::optional<Finding> firstOldArchitecture(const SourceFile &File) {
  StringRef Bytes = File.bytes();
  for (size_t At = Bytes.find('_'); At != StringRef::npos; At = Bytes.find('_', At + 1)) {
    StringRef Before = Bytes.take_front(At), After = Bytes.substr(At + 1);
    unsigned Number = 0;
    if ((Before.consume_back("sm") || Before.consume_back("compute")) && (Before.empty() || !isAlnum(Before.back())) &&
        !After.consumeInteger(10, Number) && Number >= 10 && Number < OldestArchitecture &&
        !Before.substr(File.lineStart(At)).contains('#'))
      return tooOld({&File, unsigned(Before.size())}, Number);
  }
  return std::nullopt;
}

std::vector<Finding> outdatedFlags(const Project &Sources) {
  std::vector<Finding> Findings;
  for (const SourceFile *File : Sources.BuildFiles)
    if (std::optional<Finding> Found = firstOldArchitecture(*File))
      Findings.push_back(std::move(*Found));
  auto IsBeforeCxx11 = [](const CompileFlags &Flags) { return Flags.Standard == "c++03" || Flags.Standard == "c++98"; };
  for (const UnitSpec &Spec : Sources.Units)
    if (any_of(Spec.Configurations, IsBeforeCxx11) &&
        any_of(Spec.Closure, [](const SourceFile *File) { return !legacyTokens(*File).empty(); }))
      Findings.push_back({Finding::Warning,
                          check::RemovedApi.str(),
                          {Spec.Main, 0},
                          "the shim needs C++11; raise -std for this unit"});
  for (const UnitSpec &Spec : Sources.Units)
    for (const CompileFlags &Flags : Spec.Configurations)
      for (unsigned Number : Flags.Architectures)
        if (Number < OldestArchitecture && Spec.Is == Unit::Given) {
          std::optional<Finding> Listed = Sources.Database ? firstOldArchitecture(*Sources.Database) : std::nullopt;
          Findings.push_back(Listed.value_or(tooOld({Spec.Main, 0}, Number)));
          return Findings;
        }
  return Findings;
}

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

std::string exportDatabase(const Project &Sources) {
  json::Array Entries;
  for (const UnitSpec &Spec : Sources.Units) {
    if (Spec.Is != Unit::Given)
      continue;
    const CompileFlags &Flags = Spec.Configurations.front();
    std::vector<std::string> Command = {Spec.Kind == FileKind::C ? "clang" : "clang++", "-c"};
    if (Spec.Kind == FileKind::Cuda)
      Command.insert(Command.end(), {"-xcuda", "--cuda-host-only", "--cuda-path=" + Sources.Cuda.Root, "-nocudalib",
                                     "--no-cuda-version-check", "-Wno-unknown-cuda-version"});
    if (Spec.Kind == FileKind::Cuda && Flags.IsRdc)
      Command.emplace_back("-fgpu-rdc");
    if (!Flags.Standard.empty())
      Command.push_back("-std=" + Flags.Standard);
    append_range(Command, Flags.forClang());
    append_range(Command, drop_begin(Sources.Cuda.flags()));
    Command.push_back(Spec.Path);
    Entries.push_back(
        json::Object{{"directory", sys::path::parent_path(Spec.Path)}, {"file", Spec.Path}, {"arguments", Command}});
  }
  return formatv("{0:2}\n", json::Value(std::move(Entries)));
}

} // namespace texmod
