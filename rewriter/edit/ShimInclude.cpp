#include "edit/ShimInclude.h"

#include "source/Resources.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

/// Where a new line goes so that it precedes the token at Index and the comment that belongs to that.
static unsigned aboveToken(const Outline &Text, int Index, unsigned Floor) {
  const SourceFile &File = Text.File;
  const unsigned Own = File.lineStart(Text.Tokens[Index].Begin);
  if (Index > 0)
    Floor = std::max(Floor, File.lineEnd(Text.Tokens[Index - 1].End));
  // Only comments lie in between, so any line start outside a block comment will do; take the last after a gap.
  unsigned Best = Floor;
  bool InBlock = Index > 0 && File.bytes().slice(Text.Tokens[Index - 1].End, Floor).contains("/*");
  for (unsigned Line = Floor; Line < Own; Line = File.lineEnd(Line)) {
    StringRef Content = File.lineAt(Line).trim();
    if (!InBlock && Content.empty())
      Best = File.lineEnd(Line);
    if (InBlock || !Content.starts_with("//"))
      InBlock = Content.contains("*/") ? Content.rsplit("*/").second.contains("/*") : InBlock || Content.contains("/*");
  }
  const bool IsFileComment = Best == Floor && Index == 0 && !InBlock;
  return IsFileComment ? Own : std::min(Best, Own);
}

/// The line at which to include a header that the text from First to Last needs.
static unsigned includeOffset(const Outline &Text, unsigned First, unsigned Last) {
  int Arm = Text.branchAt(First);
  while (Arm != None && (Text.Branches[Arm].End <= Last || Text.Branches[Arm].Scope != None))
    Arm = Text.Branches[Arm].Parent;
  const unsigned Floor = Arm == None ? Text.File.textStart() : Text.Branches[Arm].Begin;

  // After the last of the includes that open this stretch, since a precompiled header must stay first.
  unsigned Code = First;
  for (int Index = Text.at(Floor); Index < Text.size() && Text.Tokens[Index].Begin < Code; ++Index)
    if (!Text.Tokens[Index].InDirective && Text.Tokens[Index].Macro == None && Text.isLive(Index))
      Code = Text.Tokens[Index].Begin;
  for (const IncludeLine &Line : reverse(Text.Includes))
    if (Line.End <= Code && Text.Tokens[Line.Hash].Branch == Arm)
      return Line.End;

  int Index = Text.at(Floor);
  const bool DefinesGuard = Arm != None && Text.Branches[Arm].IsGuard;
  if (DefinesGuard || (Text.text(Index + 1) == "pragma" && Text.text(Index + 2) == "once"))
    return Text.File.lineEnd(Text.Tokens[Index].Begin);
  return Arm != None || Index >= Text.size() ? Floor : aboveToken(Text, Index, Floor);
}

bool isShimWord(StringRef Word) {
  static const StringSet<> ShimWords = [] {
    StringSet<> Words;
    for (const Resource &Header : shimHeaders()) {
      const SourceFile Text(Header.Name.str(), Header.Bytes.str(), false);
      for (int Index = 0; Index < Text.outline().size(); ++Index)
        if (Text.outline().isWord(Index) && !Text.outline().Tokens[Index].InDirective)
          Words.insert(Text.outline().text(Index));
    }
    for (StringRef Common : {"__device__", "__host__", "__forceinline__", "__constant__", "inline", "nullptr", "true",
                             "false", "bool", "UINT_MAX", "decltype", "constexpr", "noexcept"})
      Words.erase(Common); // Only ever defined where the compiler lacks them.
    return Words;
  }();
  return ShimWords.contains(Word);
}

/// The first #define in File that would change the text of the shim.
static const MacroDefinition *firstClash(const SourceFile &File) {
  const Outline &Text = File.outline();
  auto Found = find_if(Text.Macros, [&](const MacroDefinition &Macro) {
    return Text.isLive(Macro.Name) && isShimWord(Text.text(Macro.Name));
  });
  return Found == Text.Macros.end() ? nullptr : &*Found;
}

/// The last line of a unit at which no such macro is defined yet. It comes after the defines that set up the
/// toolkit's headers, such as that of the default stream.
static unsigned aboveClashes(const Unit &Subject) {
  const Outline &Text = Subject.Main->outline();
  if (Text.Tokens.empty())
    return 0;
  int Stop = 0;
  while (Stop + 1 < Text.size() && (Text.Tokens[Stop].InDirective || Text.Tokens[Stop].Macro != None))
    ++Stop;
  if (const MacroDefinition *Own = firstClash(*Subject.Main))
    Stop = std::min(Stop, Own->Name - 2);
  for (const IncludeLine &Line : Text.Includes)
    if (Line.Name.empty() || any_of(Subject.Files, [&](const SourceFile *File) {
          return sys::path::filename(File->path()) == sys::path::filename(Line.Name);
        }))
      Stop = std::min(Stop, Line.Hash);
  if (const auto Arms = Text.armsAround(Stop); !Arms.empty()) // Out to the `#` of the outermost #if.
    for (Stop = Text.at(Text.Branches[Arms.back()->Group].Begin) - 1; Text.text(Stop) != "#";)
      --Stop;
  return aboveToken(Text, Stop, Text.File.textStart());
}

/// If File cannot include the shim itself, the #include on the way to it that the shim must precede. That is so
/// inside a namespace or a function, and in a file that has two folders for a relative path to start from.
static Place includingLine(const SourceFile *File, const Facts &Found, const std::set<const SourceFile *> &Linked) {
  Place Outermost;
  for (Place Line; File != Found.Main && Found.IncludedAt.count(File); File = Line.File) {
    Line = Found.IncludedAt.at(File);
    const Outline &Text = Line.File->outline();
    if (Linked.count(File))
      Outermost = Line;
    for (int Around = Text.Tokens[Text.at(Line.Offset)].Scope; Around != None; Around = Text.Scopes[Around].Parent)
      if (Text.Scopes[Around].Is != Scope::Linkage)
        Outermost = Line;
  }
  return Outermost;
}

bool needsShim(const Edit &Change) {
  return StringRef(Change.Text).contains("texmod::") || StringRef(Change.Text).contains("TEXMOD_");
}

std::vector<Edit> includeShim(ArrayRef<Edit> Edits, const std::vector<Unit> &Units,
                              function_ref<std::string(const SourceFile &)> Header) {
  struct Need {
    unsigned First = ~0U, Last = 0;
    std::optional<unsigned> Line; ///< Where the include must go, for the sake of macros.
  };
  std::map<const SourceFile *, Need, ByPath> Needs;
  auto Add = [](Need &Known, unsigned Offset) {
    Known.First = std::min(Known.First, Offset);
    Known.Last = std::max(Known.Last, Offset);
  };
  for (const Edit &Each : Edits)
    Add(Needs[Each.Range.File], Each.Range.Begin);

  std::set<const SourceFile *> Linked, Nested;
  for (const Unit &Each : Units)
    for (const Facts &Found : Each.Parses)
      Linked.insert(Found.Linked.begin(), Found.Linked.end());
  for (const Unit &Each : Units)
    for (const Facts &Found : Each.Parses)
      for (const auto &Entry : Found.IncludedAt)
        if (const Place Line = Needs.count(Entry.first) ? includingLine(Entry.first, Found, Linked) : Place();
            Line && Line.File->isEditable()) {
          Nested.insert(Entry.first);
          Add(Needs[Line.File], Line.Offset);
        }
  for (const Unit &Each : Units)
    if (Each.Is == Unit::Given && any_of(Each.Files, [&](const SourceFile *File) { return Needs.count(File); }) &&
        !Each.Parses.empty() && any_of(Each.Files, [](const SourceFile *File) { return firstClash(*File); }))
      Needs[Each.Main].Line = aboveClashes(Each);

  std::vector<Edit> Lines;
  for (const auto &Entry : Needs) {
    const SourceFile *File = Entry.first;
    const Need &Known = Entry.second;
    const Outline &Text = File->outline();
    if (Nested.count(File) || any_of(Text.Includes, [&](const IncludeLine &Line) {
          const int Arm = Text.Tokens[Line.Hash].Branch;
          return Line.Name.ends_with("texmod.h") && Line.End <= Known.First &&
                 (Arm == None || Known.Last < Text.Branches[Arm].End);
        }))
      continue;
    const unsigned Offset = Known.Line ? *Known.Line : includeOffset(Text, Known.First, Known.Last);
    Lines.push_back(
        {{File, Offset, Offset}, "#include " + Header(*File) + File->newlineAt(Offset).str(), Edit::Include});
  }
  return Lines;
}

} // namespace texmod
