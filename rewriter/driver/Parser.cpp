#include "driver/Parser.h"

#include "frontend/Collect.h"
#include "frontend/Resolve.h"
#include "source/Resources.h"
#include "source/Word.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace texmod {

Parser::Parser(Project &Sources, const Migrations &Wanted, unsigned Jobs, Progress Report)
    : Sources(Sources), Wanted(Wanted), Jobs(Jobs), Report(Report), Preludes(Sources.Cuda.parseFlags()) {}

/// A run brings a copy of the shim up to date, or back if it was moved away, so each parse reads today's in its place.
const SourceFile *Parser::read(StringRef Path) {
  const SourceFile *File = Sources.Sources->tryReadHeader(Path);
  if (File ? !isShimHeader(*File) : sys::path::filename(Path) != headerOf(ShimPart::Whole))
    return File;
  const std::lock_guard<std::mutex> Guard(Lock);
  const std::string Copy = File ? File->path() : Path.str();
  std::unique_ptr<SourceFile> &Forwarder = Forwarders[Copy];
  const StringRef Name = installedName(Copy);
  if (!Forwarder)
    Forwarder = std::make_unique<SourceFile>(Copy,
                                             formatv("#ifndef TEXMOD_{0}_H\n#include \"{1}texmod/{2}\"\n#endif\n",
                                                     sys::path::stem(Name).upper(), PreludeFolder, Name),
                                             /*Editable=*/false);
  return Forwarder.get();
}

static std::string clangStandard(StringRef Standard) {
  if (Standard == "c++20" || Standard == "c++23")
    return "gnu++20";
  return Standard.empty() || Standard == "c++17" ? "gnu++17" : "gnu++14";
}

/// Whether Job takes Arm, as far as that shows without a parse. It does take `#ifndef NO_GPU` if nothing sets NO_GPU.
static bool isCertain(const Branch &Arm, const UnitSpec &Spec, const ParseJob &Job) {
  auto Answer = [&](Condition::Question, StringRef Macro) -> Condition::Value {
    const bool MayBeSet = Macro.starts_with("_") || Macro.contains("VERSION") || Job.Config.Macros.count(Macro) ||
                          any_of(Job.Flags, [&](StringRef Flag) { return Flag.contains(Macro); }) ||
                          definesMacro(Spec.Included.Files, Macro);
    return MayBeSet ? std::nullopt : Condition::Value(0);
  };
  return Arm.IsGuard || Arm.Holds.evaluate(Answer).value_or(0) != 0;
}

/// The first of CostlyHeaders that Job is certain to include from outside the tree.
static StringRef costliestHeader(const UnitSpec &Spec, const ParseJob &Job) {
  const Prelude &Before = Job.Before;
  auto IsCertain = [&](Place Line) {
    const Word Hash = Word::at(Line);
    return Hash.place() == Line &&
           all_of(Hash.Text->armsAround(Hash.Index), [&](const Branch *Arm) { return isCertain(*Arm, Spec, Job); });
  };
  const FileSet Certain = filesReached(*Spec.Main, Spec.Included.IncludedFrom, IsCertain);
  for (StringRef Header : CostlyHeaders) {
    const bool CanBeRead = !Header.starts_with("thrust/") || (Before.IsForNvcc && Before.Standard != "gnu++14");
    if (CanBeRead && any_of(Spec.Included.Libraries, [&](const auto &Line) {
          return Line.second == Header && Certain.count(Line.first.File) && IsCertain(Line.first);
        }))
      return Header;
  }
  return "";
}

ParseJob Parser::jobFor(UnitId Subject, const Configuration &Config) {
  const UnitSpec &Spec = Sources.Units[Subject];
  const CompileFlags &Flags = Spec.Configurations[Config.Flags];
  ParseJob Job{Spec.Main, Spec.Path, Flags.forClang()};
  Job.IsCuda = Spec.Kind == FileKind::Cuda;
  Job.Before.Standard = clangStandard(Flags.Standard);
  // The qualifiers tell which functions of a shared header are the device's.
  Job.Before.IsForNvcc = Job.IsCuda || any_of(Spec.Included.Files, [](const SourceFile *File) {
                           return File->holdsWord("__global__") || File->holdsWord("__device__");
                         });
  // With CUDA 11, that header brought this one.
  if (any_of(Spec.Included.Files, [](const SourceFile *File) { return File->holdsWord("curand_kernel"); }))
    Job.Flags.insert(Job.Flags.end(), {"-include", "cuda.h"});
  // With that switch, the toolkit's headers bring this one.
  if (Job.IsCuda && any_of(Flags.NvccOnly, [](StringRef Switch) { return Switch.ends_with("extended-lambda"); }))
    Job.Flags.insert(Job.Flags.end(), {"-include", "functional"});
  Job.IsRdc = Flags.IsRdc;
  Job.Config = Config;
  Job.Before.HasBodies = Config.ReadsLibraryBodies;
  Job.Before.Library = costliestHeader(Spec, Job);
  Job.Spellings = Spec.Included.Spellings;
  Job.Read = [this](StringRef Path) { return read(Path); };
  return Job;
}

/// Whether the bodies of library templates could matter: they may call a function that would gain a parameter.
static bool needsLibraryBodies(const Facts &Found) {
  return Found.Text.HasLibraryTemplates && any_of(Found.readers(), [&](FunctionDeclId Reader) {
           return Found.Functions[Reader].IsFoundByType && !Found.Functions[Reader].Obstacle;
         });
}

Expected<Facts> Parser::parse(UnitId Subject, const Configuration &Config) {
  ParseJob Job = jobFor(Subject, Config);
  for (const SourceFile *File : Sources.Units[Subject].Included.Files)
    for (const Branch &Arm : File->outline().Branches)
      if (!Arm.IsGuard)
        Arm.Holds.forEachQuestion([&](Condition::Question, StringRef Macro) { Job.Switches.insert(Macro.str()); });
  auto Analyze = [&](clang::ASTContext &Context, TokenLog &Log, Facts &Out) {
    collectFacts(Context, Log, Out);
    Out.Meant = resolveNames(Context, Log);
    for (const std::unique_ptr<Migration> &Each : Wanted)
      Each->inspect(Context, Log, Out);
  };
  Expected<Facts> Found = texmod::parse(Job, Preludes, Analyze);
  if (!Found || Config.ReadsLibraryBodies || !needsLibraryBodies(*Found))
    return Found;
  Job.Config.ReadsLibraryBodies = Job.Before.HasBodies = true;
  return texmod::parse(Job, Preludes, Analyze);
}

Expected<Facts> Parser::parseEdited(UnitId Subject, const Configuration &Config,
                                    const FileMap<const SourceFile *> &Edited, bool HasReferences) {
  ParseJob Job = jobFor(Subject, Config);
  auto Swap = [&](const SourceFile *File) { return File && Edited.count(File) ? Edited.at(File) : File; };
  Job.Main = Swap(Job.Main);
  Job.Read = [&](StringRef Path) { return Swap(read(Path)); };
  Job.HasReferences = HasReferences;
  return texmod::parse(Job, Preludes, [](clang::ASTContext &Context, TokenLog &Log, Facts &Out) {
    Out.Meant = resolveNames(Context, Log);
  });
}

void Parser::forEach(ArrayRef<UnitId> Subjects, function_ref<void(size_t)> Work) {
  std::vector<std::pair<size_t, size_t>> BySize;
  for (auto [Index, Subject] : enumerate(Subjects)) {
    size_t Bytes = 0;
    for (const SourceFile *File : Sources.Units[Subject].Included.Files)
      Bytes += File->bytes().size();
    BySize.emplace_back(Bytes, Index);
  }
  // The largest first, so that no thread is left with a long one at the end.
  llvm::sort(BySize, std::greater<>());
  Total += Subjects.size();
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t Index : make_second_range(BySize))
    Pool.async([&, Index] {
      Work(Index);
      const std::lock_guard<std::mutex> Guard(Lock);
      Report(++Done, Total, Sources.Units[Subjects[Index]].Path);
    });
  Pool.wait();
}

} // namespace texmod
