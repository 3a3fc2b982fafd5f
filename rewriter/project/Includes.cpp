#include "project/Includes.h"

#include "source/Resources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace texmod {

IncludeGraph::IncludeGraph(const Tree &Files, const Toolkit &Cuda, SourceSet &Sources) : Cuda(Cuda), Sources(Sources) {
  for (const Tree::Entry &Each : Files.Entries)
    ByName[path::filename(Each.Path)].push_back(Each.Path);
}

// Most files of a tree are only ever read for this, so it does without their tokens.
const std::vector<IncludeGraph::Line> &IncludeGraph::lines(const SourceFile &File) {
  auto [Entry, IsNew] = Lines.try_emplace(&File);
  StringRef Bytes = File.bytes();
  for (size_t Hash = Bytes.find('#'); IsNew && Hash != StringRef::npos; Hash = Bytes.find('#', Hash + 1)) {
    StringRef Rest = Bytes.substr(Hash + 1).ltrim(" \t");
    if (!Rest.consume_front("include") || !Bytes.slice(File.lineStart(Hash), Hash).trim().empty())
      continue;
    Rest = Rest.ltrim(" \t");
    const bool IsQuoted = Rest.consume_front("\"");
    if (IsQuoted || Rest.consume_front("<"))
      Entry->second.push_back({Rest.take_front(Rest.find_first_of("\">\n")), IsQuoted});
  }
  return Entry->second;
}

const SourceFile *IncludeGraph::find(StringRef Folder, StringRef Name) {
  const std::string Path = path::is_absolute(Name) ? Name.str() : (Folder + "/" + Name).str();
  auto [Entry, IsNew] = Found.try_emplace(Path, nullptr);
  if (IsNew && sys::fs::exists(Path))
    Entry->second = Sources.tryRead(Path);
  return Entry->second;
}

bool IncludeGraph::isSystemHeader(const Line &Include, const CompileFlags &Flags) {
  auto Holds = [&](StringRef Folder) {
    auto [Entry, IsNew] = Exists.try_emplace((Folder + "/" + Include.Name).str(), false);
    if (IsNew)
      Entry->second = sys::fs::exists(Entry->getKey());
    return Entry->second;
  };
  static constexpr StringLiteral Standard[] = {"/usr/include", "/usr/include/x86_64-linux-gnu",
                                               "/usr/include/aarch64-linux-gnu", TEXMOD_CLANG_HEADERS};
  return any_of(Cuda.IncludeFolders, Holds) || any_of(Flags.SystemFolders, Holds) ||
         (!Include.IsQuoted && any_of(Standard, Holds));
}

std::string IncludeGraph::inferFolder(StringRef Name, StringRef From) const {
  StringRef Best;
  std::pair<size_t, size_t> BestDistance = {~size_t(0), 0};
  auto Candidates = ByName.find(path::filename(Name));
  for (StringRef Folder : Candidates == ByName.end() ? ArrayRef<StringRef>() : ArrayRef(Candidates->second)) {
    // The copied shim has headers with common names, such as error.h.
    const SourceFile *File = Name.contains("texmod") ? nullptr : Sources.tryRead(Folder);
    if ((File && isShimHeader(*File)) || !Folder.consume_back(Name) || !Folder.consume_back("/"))
      continue;
    const std::string Way = relativePath(Folder, path::parent_path(From));
    if (std::pair<size_t, size_t> Distance = {StringRef(Way).count("../"), Way.size()}; Distance < BestDistance) {
      BestDistance = Distance;
      Best = Folder;
    }
  }
  return Best.str();
}

std::set<const SourceFile *, ByPath> IncludeGraph::closure(const SourceFile &Main, StringRef Path,
                                                           CompileFlags &Flags) {
  std::set<const SourceFile *, ByPath> Files = {&Main};
  std::vector<std::pair<const SourceFile *, StringRef>> Pending = {{&Main, path::parent_path(Path)}};
  auto Follow = [&](const Line &Include, StringRef Beside) {
    const SourceFile *File = Include.IsQuoted ? find(Beside, Include.Name) : nullptr;
    for (const std::string &Folder : Flags.IncludeFolders)
      File = File ? File : find(Folder, Include.Name);
    if (!File && !isSystemHeader(Include, Flags))
      if (std::string Folder = inferFolder(Include.Name, Path); !Folder.empty()) {
        File = find(Folder, Include.Name);
        Flags.IncludeFolders.push_back(std::move(Folder));
      }
    if (File && !isShimHeader(*File) && Files.insert(File).second)
      Pending.emplace_back(File, path::parent_path(File->path()));
  };
  for (const std::string &Header : Flags.ForcedIncludes)
    Follow({Header, true}, path::parent_path(Path));
  for (size_t Next = 0; Next < Pending.size(); ++Next) { // NOLINT(modernize-loop-convert): it grows.
    const auto [File, Beside] = Pending[Next];
    for (const Line &Include : lines(*File))
      Follow(Include, Beside);
  }
  return Files;
}

} // namespace texmod
