#include "project/NvccFlags.h"

#include "source/Paths.h"
#include "source/SourceFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace texmod {
namespace {

enum class Meaning {
  Include,
  System,
  Force,
  Define,
  Undefine,
  Standard,
  Language,
  Rdc,
  Architecture,
  Host,
  File,
  Skip
};

struct Option {
  StringLiteral Name;
  Meaning Means;
  bool MayBeGlued = false; ///< As in -Ifolder.
};

// Longer names come before the names that start them.
constexpr Option ValueOptions[] = {
    {"--include-path", Meaning::Include},
    {"-I", Meaning::Include, true},
    {"-iquote", Meaning::Include, true},
    {"--system-include", Meaning::System},
    {"-isystem", Meaning::System, true},
    {"-idirafter", Meaning::System, true},
    {"--pre-include", Meaning::Force},
    {"-include", Meaning::Force},
    {"--define-macro", Meaning::Define},
    {"-D", Meaning::Define, true},
    {"--undefine-macro", Meaning::Undefine},
    {"-U", Meaning::Undefine, true},
    {"--std", Meaning::Standard},
    {"-std", Meaning::Standard},
    {"--x", Meaning::Language},
    {"-x", Meaning::Language, true},
    {"--relocatable-device-code", Meaning::Rdc},
    {"-rdc", Meaning::Rdc},
    {"--gpu-architecture", Meaning::Architecture},
    {"-arch", Meaning::Architecture},
    {"--generate-code", Meaning::Architecture},
    {"-gencode", Meaning::Architecture},
    {"--gpu-code", Meaning::Architecture},
    {"-code", Meaning::Architecture},
    {"--cuda-gpu-arch", Meaning::Architecture},
    {"--offload-arch", Meaning::Architecture},
    {"--compiler-options", Meaning::Host},
    {"-Xcompiler", Meaning::Host},
    {"--options-file", Meaning::File},
    {"-optf", Meaning::File},
    {"@", Meaning::File, true},
    // Their values may look like flags.
    {"-Xptxas", Meaning::Skip},
    {"--ptxas-options", Meaning::Skip},
    {"-Xlinker", Meaning::Skip},
    {"--linker-options", Meaning::Skip},
    {"-Xnvlink", Meaning::Skip},
    {"-Xcudafe", Meaning::Skip},
    {"-Xfatbin", Meaning::Skip},
    {"-Xclang", Meaning::Skip},
    {"-o", Meaning::Skip},
};

/// nvcc splits a list at commas, except after a backslash or inside double quotes.
std::vector<std::string> splitList(StringRef Value) {
  std::vector<std::string> Items(1);
  bool InQuotes = false;
  for (size_t Index = 0; Index < Value.size(); ++Index) {
    InQuotes ^= Value[Index] == '"';
    if (Value.substr(Index).starts_with("\\,"))
      Items.back() += Value[++Index];
    else if (Value[Index] == ',' && !InQuotes)
      Items.emplace_back();
    else
      Items.back() += Value[Index];
  }
  llvm::erase(Items, "");
  return Items;
}

class Reader {
public:
  Reader(StringRef Folder, vfs::FileSystem &Files, CompileFlags &Flags) : Folder(Folder), Files(Files), Flags(Flags) {}

  Error read(ArrayRef<std::string> Arguments, unsigned Depth) {
    constexpr unsigned MostNested = 16, MostLists = 1000;
    if (Depth > MostNested || ++Lists > MostLists)
      return failure("option files include each other without end");
    for (size_t Index = 0; Index < Arguments.size(); ++Index) {
      StringRef Value = Arguments[Index];
      if (is_contained({"-dc", "--device-c", "-fgpu-rdc", "-fcuda-rdc"}, Value))
        Flags.IsRdc = true;
      else if (Value == "-fopenmp")
        Flags.Macros.emplace_back("-D_OPENMP=201511");
      else if (Value.contains("extended-lambda") || Value.contains("expt-relaxed-constexpr"))
        Flags.NvccOnly.push_back(Value.str());
      const Option *Found = find_if(ValueOptions, [&](const Option &Each) {
        return Value.starts_with(Each.Name) &&
               (Each.MayBeGlued || Value.size() == Each.Name.size() || Value[Each.Name.size()] == '=');
      });
      if (Found == std::end(ValueOptions))
        continue;
      Value = Value.drop_front(Found->Name.size());
      if (Value.empty() && Index + 1 == Arguments.size())
        return failure("'" + Found->Name + "' has no value");
      if (Value.empty())
        Value = Arguments[++Index];
      else
        Value.consume_front("=");
      if (Error Failed = apply(Found->Means, Value, Depth))
        return Failed;
    }
    return Error::success();
  }

private:
  void addPaths(StringRef Value, std::vector<std::string> &Paths) const {
    if (Files.exists(pathFrom(Folder, Value))) // The comma, if there is one, is part of the name.
      return Paths.push_back(pathFrom(Folder, Value));
    for (const std::string &Item : splitList(Value))
      Paths.push_back(pathFrom(Folder, StringRef(Item).trim('"')));
  }

  Error apply(Meaning Means, StringRef Value, unsigned Depth) {
    std::vector<std::string> Paths;
    switch (Means) {
    case Meaning::Include:
    case Meaning::System:
      addPaths(Value, Means == Meaning::Include ? Flags.IncludeFolders : Flags.SystemFolders);
      break;
    case Meaning::Force: // A header that is not here is looked for in the include folders.
      for (const std::string &Item : splitList(Value))
        Flags.ForcedIncludes.push_back(Files.exists(pathFrom(Folder, Item)) ? pathFrom(Folder, Item) : Item);
      break;
    case Meaning::Define:
    case Meaning::Undefine:
      for (const std::string &Item : Value.contains('(') ? std::vector{Value.str()} : splitList(Value))
        Flags.Macros.push_back((Means == Meaning::Define ? "-D" : "-U") + Item);
      break;
    case Meaning::Standard:
      if (Value.contains("++"))
        Flags.Standard = "c++" + Value.rsplit('+').second.str();
      break;
    case Meaning::Language:
      Flags.Language = Value.starts_with("cu") ? "cu" : Value;
      break;
    case Meaning::Rdc:
      Flags.IsRdc = Value == "true";
      break;
    case Meaning::Architecture:
      for (StringRef Rest = Value.split('_').second; !Rest.empty(); Rest = Rest.split('_').second)
        if (unsigned Number = 0; !Rest.consumeInteger(10, Number) && !is_contained(Flags.Architectures, Number))
          Flags.Architectures.push_back(Number);
      break;
    case Meaning::Host:
      return read(splitWords(join(splitList(Value.trim('"')), " ")), Depth + 1);
    case Meaning::File:
      addPaths(Value, Paths);
      for (const std::string &Path : Paths) {
        auto Text = Files.getBufferForFile(Path);
        if (!Text)
          return failure("cannot read the option file '" + Path + "': " + Text.getError().message());
        if (Error Failed = read(splitWords((*Text)->getBuffer()), Depth + 1))
          return Failed;
      }
      break;
    case Meaning::Skip:
      break;
    }
    return Error::success();
  }

  StringRef Folder;
  vfs::FileSystem &Files;
  CompileFlags &Flags;
  unsigned Lists = 0;
};

} // namespace

std::vector<std::string> splitWords(StringRef Text) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

Error readFlags(ArrayRef<std::string> Arguments, StringRef Folder, vfs::FileSystem &Files, CompileFlags &Flags) {
  return Reader(Folder, Files, Flags).read(Arguments, 0);
}

std::vector<std::string> CompileFlags::forClang() const {
  std::vector<std::string> Result = Macros;
  for (const std::string &Folder : IncludeFolders)
    Result.push_back("-I" + Folder);
  for (const std::string &Folder : SystemFolders)
    Result.insert(Result.end(), {"-isystem", Folder});
  for (const std::string &Header : ForcedIncludes)
    Result.insert(Result.end(), {"-include", Header});
  return Result;
}

std::vector<std::string> CompileFlags::forNvcc() const {
  std::vector<std::string> Result = NvccOnly;
  for (const std::string &Flag : forClang())
    Result.push_back(Flag == "-D_OPENMP=201511" ? "-Xcompiler=-fopenmp" : join(split(Flag, ','), "\\,"));
  if (!Standard.empty())
    Result.push_back("-std=" + Standard);
  if (IsRdc)
    Result.emplace_back("-rdc=true");
  return Result;
}

} // namespace texmod
