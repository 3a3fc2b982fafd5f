#include "migrations/build/BuildFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod::build {

static BuildFile::Dialect dialectOf(StringRef Path) {
  StringRef Name = sys::path::filename(Path), Extension = sys::path::extension(Path);
  if (Extension == ".in" && Name != "configure.in")
    return dialectOf(sys::path::stem(Path));
  if (Name == "CMakeLists.txt" || Extension == ".cmake")
    return BuildFile::CMake;
  if (Name == "configure.in" || Extension == ".ac" || Extension == ".m4")
    return BuildFile::Autoconf;
  if (is_contained({"SConstruct", "SConscript", "wscript", "meson.build"}, Name) || Extension == ".py")
    return BuildFile::Python;
  if (Name == "configure" || is_contained({".sh", ".bash", ".bat", ".cmd"}, Extension))
    return BuildFile::Shell;
  if (Extension == ".pro" || Extension == ".pri")
    return BuildFile::Qmake;
  if (Extension == ".vcxproj" || Extension == ".props")
    return BuildFile::MsBuild;
  return Extension == ".m" ? BuildFile::Matlab : BuildFile::Make;
}

/// Where the comment of Line starts; past its end if it has none.
static size_t commentStart(StringRef Line, BuildFile::Dialect Language) {
  if (Line.ltrim().starts_with_insensitive("rem ") || Line.ltrim().starts_with("dnl "))
    return 0;
  char Quote = 0;
  for (auto [Index, Byte] : enumerate(Line)) {
    // In `$#`, `${#list}` and `\#` it starts none.
    if (!Quote && Byte == (Language == BuildFile::Matlab ? '%' : '#') &&
        !(Index > 0 && StringRef("${\\").contains(Line[Index - 1])))
      return Index;
    if (Language != BuildFile::Make && (Byte == '"' || (Byte == '\'' && Language != BuildFile::CMake)))
      Quote = !Quote ? Byte : Quote == Byte ? char(0) : Quote;
  }
  return Line.size();
}

BuildFile::BuildFile(const SourceFile &File) : File(File), Language(dialectOf(File.path())), Code(File.bytes()) {
  auto Blank = [&](size_t Begin, size_t End) {
    for (; Begin < std::min(End, Code.size()); ++Begin)
      Code[Begin] = isSpace(Code[Begin]) ? Code[Begin] : ' ';
  };
  Blank(0, File.textStart());
  if (Language == MsBuild)
    for (size_t At = Code.find("<!--"); At != std::string::npos; At = Code.find("<!--", At))
      Blank(At, std::min(Code.find("-->", At), Code.size()) + 3);
  else
    for (StringRef Line : split(Code, '\n'))
      Blank(Line.data() - Code.data() + commentStart(Line, Language), Line.end() - Code.data());
  if (Language != Python && Language != MsBuild)
    findArms();
}

void BuildFile::findArms() {
  std::vector<Arm> Open;
  auto Close = [&](StringRef Line) {
    Arms.push_back(Open.back());
    Arms.back().Text = between(Arms.back().Text, Line);
  };
  for (StringRef Line : split(Code, '\n')) {
    const std::string Keyword = Line.ltrim().take_while(isAlpha).lower();
    if (is_contained({"if", "ifeq", "ifneq", "ifdef", "ifndef"}, StringRef(Keyword))) {
      if (!Line.rtrim(" \t\r;\\").ends_with(" fi"))
        Open.push_back({Line, false, Line});
    } else if (!Open.empty() && is_contained({"else", "elif", "elseif"}, StringRef(Keyword))) {
      Close(Line);
      const bool HasTest = Keyword != "else" || Line.ltrim().drop_front(4).ltrim().starts_with("if");
      Open.back() = {HasTest ? Line : Open.back().Test, !HasTest, Line};
    } else if (!Open.empty() && (Keyword == "endif" || Keyword == "fi" || (Keyword == "end" && Language == Matlab))) {
      Close(Line);
      Open.pop_back();
    }
  }
}

std::vector<const BuildFile::Arm *> BuildFile::conditionsAround(StringRef Part) const {
  std::vector<const Arm *> Found;
  for (const Arm &Each : Arms)
    if (Each.Text.begin() <= Part.begin() && Part.begin() < Each.Text.end())
      Found.push_back(&Each);
  return Found;
}

Span BuildFile::spanOf(StringRef Part) const {
  assert(Code.data() <= Part.begin() && Part.end() <= Code.data() + Code.size());
  return {&File, unsigned(Part.begin() - Code.data()), unsigned(Part.end() - Code.data())};
}

StringRef BuildFile::before(StringRef Part) const {
  unsigned Start = File.lineStart(spanOf(Part).Begin);
  while (code().take_front(Start).ends_with("\\\n") || code().take_front(Start).ends_with("\\\r\n"))
    Start = File.lineStart(Start - 1);
  return code().slice(Start, spanOf(Part).Begin);
}

StringRef BuildFile::after(StringRef Part) const {
  return code().slice(spanOf(Part).End, File.lineEnd(spanOf(Part).End)).rtrim();
}

/// As `if(CUDA_VERSION VERSION_LESS 12.0)` is, and the `else` of `if [ $NVCC_VERSION -ge 9 ]`.
static bool isForOldToolkit(StringRef Test, bool IsElse) {
  static const Regex Comparison(
      R"((CUDA|NVCC)[A-Z_]*VER[A-Z_]*["})]* +(VERSION_|-)?(LESS|lt|le|GREATER|gt|ge)(_EQUAL)? +"?([0-9]+))",
      Regex::IgnoreCase);
  SmallVector<StringRef> Parts;
  unsigned Major = 0;
  if (!Comparison.match(Test, &Parts) || Test.contains(IsElse ? " AND " : " OR ") || Parts[5].getAsInteger(10, Major))
    return false;
  const bool IsBelow = Parts[3].starts_with_insensitive("l") != Test.contains("NOT ");
  return IsBelow != IsElse && (Major < 13 || (Major == 13 && is_contained({"LESS", "lt", "ge"}, Parts[3])));
}

bool BuildFile::isInEffect(StringRef Part) const {
  static const Regex NoSetting(
      R"(^[ 	]*(@?echo|printf?|message|disp|error|AC_MSG_[A-Z]+|ifn?eq|(el)?(se)?if|case|option)[ 	(])"
      R"(|\$\((info|error|warning|filter|filter-out|findstring|subst)[ 	][^,]*$|REMOVE_ITEM|REPLACE|HELP_STRING|help *=|e\.g\.)"
      R"(|check_[a-z]+_compiler_flag|CHECK_COMPILE_FLAG|(STRING|BOOL) +"[^"]*$)",
      Regex::IgnoreCase);
  const bool IsWrittenToFile = before(Part).contains("echo") && after(Part).contains('>');
  return (IsWrittenToFile || !NoSetting.match(before(Part))) &&
         none_of(conditionsAround(Part), [](const Arm *Each) { return isForOldToolkit(Each->Test, Each->IsElse); });
}

std::vector<BuildFile::Match> BuildFile::find(const Regex &Pattern) const {
  auto SplitsWord = [&](const char *At) {
    auto IsPart = [](char Byte) { return isAlnum(Byte) || Byte == '_'; };
    return At != code().begin() && At != code().end() && IsPart(At[-1]) && IsPart(*At);
  };
  std::vector<Match> Found;
  Match Groups;
  for (StringRef Rest = Code; Pattern.match(Rest, &Groups); Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
    assert(!Groups[0].empty() && "an empty match would be found for ever");
    if (!SplitsWord(Groups[0].begin()) && !SplitsWord(Groups[0].end()) && isInEffect(Groups[0]))
      Found.push_back(Groups);
  }
  return Found;
}

std::vector<BuildFile::Match> BuildFile::findCudaPackage() const {
  static const Regex Package(R"(find_package *\( *CUDA([[:space:]][^)]*)?\))", Regex::IgnoreCase);
  return find(Package);
}

Edit BuildFile::removal(StringRef Part) const {
  Span Text = spanOf(Part);
  StringRef Lead = File.bytes().slice(File.lineStart(Text.Begin), Text.Begin), Rest = File.bytes().substr(Text.End);
  if (Lead.trim().empty())
    Text.End += Rest.size() - Rest.ltrim(" \t").size();
  else
    Text.Begin -= Lead.size() - Lead.rtrim(" \t").size();
  return {Text, ""};
}

Edit BuildFile::addition(StringRef Part, ArrayRef<std::string> Lines) const {
  const unsigned End = File.lineEnd(spanOf(Part).End);
  StringRef Break = File.newlineAt(spanOf(Part).Begin);
  StringRef Indent =
      Language == CMake ? before(Part).take_while([](char Byte) { return Byte == ' ' || Byte == '\t'; }) : "";
  std::string Text = File.bytes().take_front(End).ends_with("\n") ? "" : Break.str();
  for (const std::string &Line : Lines)
    Text += (Indent + Line + Break).str();
  return {{&File, End, End}, Text};
}

Finding finding(Place At, const Twine &Message, std::vector<Edit> Fix) {
  const Finding::Remedy Cure = Fix.empty() ? Finding::Nothing : Finding::Migration;
  return {Finding::Warning, check::BuildFile.str(), At, Message.str(), {}, Cure, std::move(Fix)};
}

} // namespace texmod::build
