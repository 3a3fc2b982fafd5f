#include "project/NvccFlags.h"

#include "source/Paths.h"
#include "source/SourceFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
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
  HostCompiler,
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
    {"--compiler-bindir", Meaning::HostCompiler},
    {"-ccbin", Meaning::HostCompiler},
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

constexpr StringLiteral NvccSwitches[] = {"extended-lambda", "expt-extended-lambda", "expt-relaxed-constexpr",
                                          "allow-unsupported-compiler"};

/// Whether Flag is one of a host compiler's, and may decide whether a unit compiles.
bool isHostFlag(StringRef Flag) {
  static const Regex Kept("^(-[mf].|-O[0-9sgz]?$|-pthread$|-ansi$|-stdlib=|--sysroot=|--gcc-toolchain=)");
  // Those of nvcc and of Clang's CUDA mode, and those that load, write or only decorate something.
  static const Regex Dropped("^-(m(axrregcount|ax-|achine|llvm|t$)|f(atbin|tz|mad|orward-|device-|cuda-|gpu-|offload-|"
                             "c-sm|plugin|pass-plugin|module|deps-|dump-|profile-|opt-info|save-|time-|crash-|"
                             "proc-stat|diagnostics-|color-|lto))");
  return Kept.match(Flag) && !Dropped.match(Flag);
}

/// MSVC's `/DNAME` as `-DNAME`, and so on. A path such as /Users/me/a.cu stays as it is, like every other word.
std::string fromMsvc(StringRef Word, vfs::FileSystem &Files) {
  static const Regex Macro("^/[DU]([A-Za-z_][A-Za-z_0-9]*([=#(].*)?)?$");
  if (Macro.match(Word)) {
    std::string Flag = "-" + Word.drop_front().str();
    if (const size_t End = Flag.find_first_of("=#"); End != std::string::npos)
      Flag[End] = '=';
    return Flag;
  }
  for (const auto &[Theirs, Ours] : {std::pair<StringRef, StringRef>{"/I", "-I"},
                                     {"/external:I", "-isystem"},
                                     {"-external:I", "-isystem"},
                                     {"/FI", "-include"},
                                     {"-FI", "-include"},
                                     {"/std:", "--std"},
                                     {"-std:", "--std"}})
    if (StringRef Value = Word; Value.consume_front(Theirs) && !Files.exists(Word))
      return (Ours + (Value.empty() ? "" : "=") + Value).str();
  return Word.str();
}

/// The standard by the name that nvcc knows: "c++11" for "gnu++0x". Empty if Name is no C++ standard.
std::string standardOf(StringRef Name) {
  const StringRef Year = StringSwitch<StringRef>(Name.split("++").second)
                             .Case("98", "03")
                             .Case("0x", "11")
                             .Case("1y", "14")
                             .Case("1z", "17")
                             .Case("2a", "20")
                             .Case("latest", "20")
                             .Case("2b", "23")
                             .Case("2c", "26")
                             .Default(Name.split("++").second);
  return Year.size() == 2 && all_of(Year, isDigit) ? "c++" + Year.str() : "";
}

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

StringRef unquoted(StringRef Value) {
  return Value.size() >= 2 && Value.front() == '"' && Value.back() == '"' ? Value.drop_front().drop_back() : Value;
}

class Reader {
public:
  Reader(StringRef Folder, vfs::FileSystem &Files, CompileFlags &Flags) : Folder(Folder), Files(Files), Flags(Flags) {}

  Error readCommand(ArrayRef<std::string> Arguments) {
    static const Regex Gnu("(^|-)(gcc|cc|clang|[a-z]*\\+\\+)(-[0-9.]+)?$"),
        Msvc("^(clang-)?cl(\\.exe)?$", Regex::IgnoreCase);
    // A launcher such as ccache may come before the compiler.
    for (StringRef Word : Arguments.take_while([](StringRef Each) { return !Each.starts_with("-"); })) {
      const StringRef Name = sys::path::filename(Word, sys::path::Style::windows);
      if (Name.contains("nvcc"))
        break;
      if (Gnu.match(Name))
        Flags.HostCompiler = program(Word);
      if (Gnu.match(Name) || Msvc.match(Name)) {
        Error Failed = read(Arguments, /*TakesLists=*/false, 0);
        if (Flags.Language == "cu" || any_of(Arguments, [](StringRef Each) { return Each.ends_with(".cu"); }))
          Flags.HostCompiler.clear(); // It takes nvcc's place, and may be too new to serve it.
        return Failed;
      }
    }
    return read(Arguments, /*TakesLists=*/true, 0);
  }

private:
  /// nvcc TakesLists, as in -DA,B; a host compiler does not.
  Error read(ArrayRef<std::string> Arguments, bool TakesLists, unsigned Depth) {
    constexpr unsigned MostNested = 16, MostLists = 1000;
    if (Depth > MostNested || ++Lists > MostLists)
      return failure("option files include each other without end");
    for (size_t Index = 0; Index < Arguments.size(); ++Index) {
      const std::string Word = fromMsvc(Arguments[Index], Files);
      StringRef Value = Word;
      if (is_contained({"-dc", "--device-c", "-fgpu-rdc", "-fcuda-rdc"}, Value))
        Flags.IsRdc = true;
      else if (Value.starts_with("-") && is_contained(NvccSwitches, Value.ltrim('-')))
        Flags.NvccOnly.push_back(Word);
      else if (isHostFlag(Value))
        Flags.HostFlags.push_back(Word);
      else if (Value.starts_with("-W"))
        Flags.Warnings.push_back(Word);
      const Option *Found = find_if(ValueOptions, [&](const Option &Each) {
        return Value.starts_with(Each.Name) &&
               (Each.MayBeGlued || Value.size() == Each.Name.size() || Value[Each.Name.size()] == '=');
      });
      if (Found == std::end(ValueOptions))
        continue;
      Value = Value.drop_front(Found->Name.size());
      if (Value.empty() && Index + 1 == Arguments.size())
        return failure("'" + Arguments[Index] + "' has no value");
      if (Value.empty())
        Value = Arguments[++Index];
      else
        Value.consume_front("=");
      if (Error Failed = apply(Found->Means, Value, TakesLists, Depth))
        return Failed;
    }
    return Error::success();
  }

  std::string program(StringRef Name) const { return Name.contains('/') ? pathFrom(Folder, Name) : Name.str(); }

  /// The paths in Value as they are written, but with slashes.
  std::vector<std::string> paths(StringRef Value, bool TakesLists) const {
    if (Files.exists(pathFrom(Folder, Value))) // A comma or a backslash is part of the name.
      return {Value.str()};
    std::vector<std::string> Items = TakesLists ? splitList(Value) : std::vector{Value.str()};
    for (std::string &Item : Items)
      Item = sys::path::convert_to_slash(StringRef(Item).trim('"'), sys::path::Style::windows);
    return Items;
  }

  void addMacros(StringRef Flag, StringRef Value, bool TakesLists) {
    std::vector<std::string> Items = splitList(Value);
    // Nobody means -DSIZES=1,2 or -DF(a,b) as a list of macros.
    if (!TakesLists || Value.contains('(') ||
        any_of(Items, [](StringRef Item) { return !isAlpha(Item.front()) && Item.front() != '_'; }))
      Items = {TakesLists ? join(split(Value, "\\,"), ",") : Value.str()};
    for (const std::string &Item : Items)
      Flags.Macros.push_back(Flag.str() + Item);
  }

  void addArchitectures(StringRef Value) {
    for (StringRef Rest = Value.split('_').second; !Rest.empty(); Rest = Rest.split('_').second) {
      const StringRef Target = Rest.take_while(isAlnum);
      unsigned Number = 0;
      if (Rest.consumeInteger(10, Number))
        continue;
      if (!is_contained(Flags.Architectures, Number))
        Flags.Architectures.push_back(Number);
      if (!is_contained(Flags.Targets, Target))
        Flags.Targets.push_back(Target.str());
    }
  }

  Error readFile(const std::string &Path, bool TakesLists, unsigned Depth) {
    auto Text = Files.getBufferForFile(Path);
    if (Text)
      return read(splitWords((*Text)->getBuffer()), TakesLists, Depth + 1);
    if (Text.getError() != std::errc::no_such_file_or_directory)
      return failure("cannot read the option file '" + Path + "': " + Text.getError().message());
    Flags.MissingFiles.push_back(Path); // The build may make it, as CMake does a module map.
    return Error::success();
  }

  Error apply(Meaning Means, StringRef Value, bool TakesLists, unsigned Depth) {
    switch (Means) {
    case Meaning::Include:
    case Meaning::System:
      for (const std::string &Item : paths(Value, TakesLists))
        (Means == Meaning::Include ? Flags.IncludeFolders : Flags.SystemFolders).push_back(pathFrom(Folder, Item));
      break;
    case Meaning::Force: // A header that is not here is looked for in the include folders.
      for (const std::string &Item : paths(Value, TakesLists))
        Flags.ForcedIncludes.push_back(Files.exists(pathFrom(Folder, Item)) ? pathFrom(Folder, Item) : Item);
      break;
    case Meaning::Define:
    case Meaning::Undefine:
      addMacros(Means == Meaning::Define ? "-D" : "-U", Value, TakesLists);
      break;
    case Meaning::Standard:
      if (const std::string Standard = standardOf(Value); !Standard.empty())
        Flags.Standard = Standard;
      Flags.HostFlags.push_back("-std=" + (Value == "c++latest" ? Flags.Standard : Value.str()));
      break;
    case Meaning::Language:
      Flags.Language = Value.starts_with("cu") ? "cu" : Value;
      break;
    case Meaning::Rdc:
      Flags.IsRdc = Value == "true";
      break;
    case Meaning::Architecture:
      addArchitectures(Value);
      break;
    case Meaning::Host:
      return read(splitWords(join(splitList(unquoted(Value)), " ")), /*TakesLists=*/false, Depth + 1);
    case Meaning::HostCompiler:
      Flags.HostCompiler = program(unquoted(Value));
      break;
    case Meaning::File:
      for (const std::string &Item : paths(Value, TakesLists))
        if (Error Failed = readFile(pathFrom(Folder, Item), TakesLists, Depth))
          return Failed;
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

bool isWindowsLine(StringRef Text) {
  static const Regex Path(R"((^|[ "])([A-Za-z]:\\|(([-/](I|FI)|-include|-isystem)[ =]?"?|@)[^ "']*\\[[:alnum:]_.]))",
                          Regex::Newline);
  return Path.match(Text);
}

std::vector<std::string> splitWords(StringRef Text) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  (isWindowsLine(Text) ? cl::TokenizeWindowsCommandLine : cl::TokenizeGNUCommandLine)(Text, Saver, Words, false);
  return {Words.begin(), Words.end()};
}

Error readFlags(ArrayRef<std::string> Arguments, StringRef Folder, vfs::FileSystem &Files, CompileFlags &Flags) {
  return Reader(Folder, Files, Flags).readCommand(Arguments);
}

std::vector<std::string> CompileFlags::forClang() const {
  std::vector<std::string> Result = Macros;
  if (is_contained(HostFlags, "-fopenmp"))
    Result.emplace_back("-D_OPENMP=201511");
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
