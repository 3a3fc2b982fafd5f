#include "project/Database.h"

#include "project/NvccFlags.h"
#include "source/Paths.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::tooling;
namespace path = llvm::sys::path;

namespace texmod {

static std::string withSlashes(StringRef Path) { return path::convert_to_slash(Path, path::Style::windows); }

static bool hasDrive(StringRef Path) { return Path.size() > 2 && isAlpha(Path[0]) && Path[1] == ':'; }

static bool isFromWindows(const json::Value &Entry) {
  const json::Object *Members = Entry.getAsObject();
  auto Text = [&](StringRef Name) { return Members->getString(Name).value_or(""); };
  return Members && (hasDrive(Text("directory")) || Text("file").contains('\\') || isWindowsLine(Text("command")));
}

/// What Root was called where Source had its name: `C:/work/tree` for `C:/work/tree/src/a.cu`. Empty if it is unknown.
static StringRef formerRoot(StringRef Source, StringRef Root) {
  for (size_t Slash = Source.find('/'); Slash != StringRef::npos; Slash = Source.find('/', Slash + 1))
    if (sys::fs::exists(Root + Source.substr(Slash)))
      return Source.take_front(Slash);
  return "";
}

/// Makes the paths of Entry lead into Root.
static void bringFromWindows(CompileCommand &Entry, StringRef Root) {
  Entry.Directory = withSlashes(Entry.Directory);
  Entry.Filename = withSlashes(Entry.Filename);
  SmallString<256> Source(hasDrive(Entry.Filename) ? Entry.Filename : Entry.Directory + "/" + Entry.Filename);
  path::remove_dots(Source, /*remove_dot_dot=*/true);
  const std::string Former = hasDrive(Source) ? formerRoot(Source, Root).str() + "/" : "/";
  if (Former == "/")
    return;
  auto Move = [&](std::string &Word) {
    if (const size_t At = StringRef(withSlashes(Word) + "/").find_insensitive(Former); At != StringRef::npos)
      Word.replace(At, Former.size() - 1, Root);
  };
  Move(Entry.Directory);
  for_each(Entry.CommandLine, Move);
  Entry.Filename = (Root + Source.substr(Former.size() - 1)).str();
}

Expected<std::vector<BuildCommand>> readCommands(const SourceFile &Database, StringRef Root) {
  // Clang's reader takes YAML, and so accepts a file that is cut short.
  const StringRef Text = Database.bytes().drop_front(Database.textStart());
  Expected<json::Value> Valid = json::parse(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
  if (!Valid)
    return failure("'" + Database.path() + "' is not valid JSON: " + toString(Valid.takeError()));
  const bool IsWindows = Valid->getAsArray() && any_of(*Valid->getAsArray(), isFromWindows);
  std::string Problem;
  const auto Loaded = JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, IsWindows ? JSONCommandLineSyntax::Windows : JSONCommandLineSyntax::Gnu);
  if (!Loaded)
    return failure("'" + Database.path() + "' is not a compilation database: " + Problem);

  std::vector<BuildCommand> Commands;
  for (CompileCommand &Entry : Loaded->getAllCompileCommands()) {
    if (IsWindows)
      bringFromWindows(Entry, Root);
    const std::string Folder = pathFrom(path::parent_path(Database.path()), Entry.Directory);
    Commands.push_back({realPath(pathFrom(Folder, Entry.Filename)), Folder, std::move(Entry.CommandLine)});
  }
  return Commands;
}

} // namespace texmod
