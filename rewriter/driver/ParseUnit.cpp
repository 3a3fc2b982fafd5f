#include "driver/ParseUnit.h"

#include "checks/Checks.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace texmod {
namespace {

/// Whether a parse with __CUDA_ARCH__ could see something that matters and that Host did not.
bool deviceSideDiffers(const Facts &Host) {
  if (none_of(Host.Seen, [](const auto &Entry) { return Entry.first->bytes().contains("__CUDA_ARCH__"); }))
    return false;
  StringSet<> Names;
  for (const TextureDecl &D : Host.Textures)
    Names.insert(D.Name);
  for (const FunctionDecl &D : Host.Functions)
    if (D.Runs != FunctionDecl::Host && !Host.Textures.empty())
      Names.insert(D.Name);
  if (!Host.DeviceFindings.empty())
    return true;
  for (const auto &[File, Seen] : Host.Seen) {
    const Outline &Text = File->outline();
    for (int Index = 0; Index < Text.size() && File->bytes().contains("__CUDA_ARCH__"); ++Index) {
      StringRef Word = Text.text(Index);
      if (Text.isWord(Index) && !Seen[Text.Tokens[Index].Begin] && !Text.Tokens[Index].InDirective &&
          Text.isLive(Index) && (Names.contains(Word) || isRemovedIntrinsic(Word)) &&
          any_of(Text.armsAround(Index),
                 [](const Branch *Arm) { return StringRef(Arm->Condition).contains("__CUDA_ARCH__"); }))
        return true;
    }
  }
  return false;
}

/// Whether the bodies of library templates could matter: they may call a function that would gain a parameter.
bool needsLibraryBodies(const Facts &Found) {
  return Found.HasLibraryTemplates && any_of(Found.readers(), [&](int Reader) {
           return Found.Functions[Reader].IsFoundByType && Found.Functions[Reader].Obstacle.empty();
         });
}

/// The macros that `#ifdef` asks for around the removed types that Found did not see.
std::vector<std::string> missingSwitches(const Facts &Found) {
  std::set<std::string> Flags;
  for (const auto &[File, Seen] : Found.Seen)
    for (int Token : legacyTokens(*File))
      for (const Branch *Arm : File->outline().armsAround(Token))
        if (StringRef Name = Arm->Condition;
            !Seen[File->outline().Tokens[Token].Begin] && Name.consume_front("defined ") &&
            Name.find_first_of("&| ") == StringRef::npos && !Name.starts_with("_") && !Name.starts_with("WIN"))
          Flags.insert("-D" + Name.str());
  return {Flags.begin(), Flags.end()};
}

ParseJob jobFor(const UnitSpec &Spec, const CompileFlags &Flags) {
  ParseJob Job{Spec.Main, Spec.Path, Flags.forClang()};
  if (is_contained({"c++20", "c++23"}, StringRef(Flags.Standard)))
    Job.Standard = "gnu++20";
  else if (!Flags.Standard.empty() && Flags.Standard != "c++17")
    Job.Standard = "gnu++14";
  Job.IsCuda = Spec.Kind == FileKind::Cuda;
  Job.IsRdc = Flags.IsRdc;
  for (unsigned Architecture : Flags.Architectures)
    Job.Architecture = std::max(Job.Architecture, Architecture * 10);
  return Job;
}

/// Parses Job, with the bodies of library templates if they turn out to matter.
Expected<Facts> parseEnough(Parser &Clang, ParseJob &Job) {
  Expected<Facts> Found = Clang.parse(Job);
  if (!Found || !Job.SkipsLibraryBodies || !needsLibraryBodies(*Found))
    return Found;
  Job.SkipsLibraryBodies = false;
  return Clang.parse(Job);
}

Error parseConfiguration(Parser &Clang, ParseJob Job, std::vector<Facts> &Parses) {
  Expected<Facts> Host = parseEnough(Clang, Job);
  if (!Host)
    return Host.takeError();
  // A build that the user has not described may define a switch that the code cannot do without.
  const bool IsLacking = !Host->Errors.empty() || Host->Textures.empty();
  if (const std::vector<std::string> Switches = missingSwitches(*Host); IsLacking && !Switches.empty()) {
    ParseJob Guess = Job;
    append_range(Guess.Flags, Switches);
    if (std::optional<Facts> Better = expectedToOptional(parseEnough(Clang, Guess));
        Better && (Better->Errors.size() < Host->Errors.size() ||
                   (Better->Errors.size() == Host->Errors.size() && Better->Textures.size() > Host->Textures.size()))) {
      if (Host->Errors.empty())
        Parses.push_back(std::move(*Host));
      *Host = std::move(*Better);
      Job = std::move(Guess);
    }
  }
  Job.ForDevice = Job.IsCuda && deviceSideDiffers(*Host);
  Parses.push_back(std::move(*Host));
  if (Job.ForDevice) {
    Expected<Facts> Device = parseEnough(Clang, Job);
    if (!Device)
      return Device.takeError();
    Parses.push_back(std::move(*Device));
  }
  append_range(Parses.back().Findings, Parses.back().DeviceFindings);
  return Error::success();
}

} // namespace

void parseUnit(Parser &Clang, const UnitSpec &Spec, Unit &Result) {
  for (const CompileFlags &Flags : Spec.Configurations)
    if (Error Failed = parseConfiguration(Clang, jobFor(Spec, Flags), Result.Parses))
      Result.Refusals.push_back({{Spec.Main, 0}, toString(std::move(Failed)) + "; exclude it, or migrate it by hand"});
  for (const Facts &Found : Result.Parses)
    for (const auto &Entry : Found.Seen)
      Result.Files.insert(Entry.first);
}

} // namespace texmod
