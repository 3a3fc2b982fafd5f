#include "migrations/textures/plan/RawText.h"

#include "source/LegacyNames.h"

using namespace llvm;

namespace texmod {

Place RawText::unparsedEnd(Word Start) const {
  std::set<std::pair<StringRef, bool>> Followed;
  SmallVector<std::pair<Word, bool>> Pending = {{Start, true}};
  while (!Pending.empty()) {
    auto [Token, IsAccounted] = Pending.pop_back_val();
    IsAccounted &= Whole.Read.isAccounted(Token.place());
    if (Token.macro().empty() && !IsAccounted)
      return Token.place();
    if (!Token.macro().empty() && Followed.emplace(Token.macro(), IsAccounted).second)
      for (Word Invocation : mentions(Token.macro()))
        Pending.emplace_back(Invocation, IsAccounted);
  }
  return {};
}

bool RawText::isOffered(Word Token) const {
  return !Whole.Read.isAccounted(Token.place()) && any_of(Whole.Read.readersOf(Token.file()), [&](UnitId Each) {
    return Whole.Units[Each].Main != Token.file() || Whole.Units[Each].Role == Unit::Orphan;
  });
}

/// Where Other may declare Kernel, and launch it, under a name that no word of its text spells.
static Place pastedLaunch(const FunctionDecl &Kernel, const Unit &Other) {
  auto HasItsOwn = [&](const Facts &Found) {
    return any_of(Found.Functions,
                  [&](const FunctionDecl &D) { return D.Name == Kernel.Name && D.Runs == Kernel.Runs; });
  };
  if (Kernel.Runs != FunctionDecl::Kernel || Kernel.LinkName.empty() || Kernel.IsMerged)
    return {};
  const Place At = pasteOf(Other.Files, Kernel.Name);
  const bool Launches = At && any_of(Other.Files, [](const SourceFile *File) { return !launchWords(*File).empty(); });
  return Launches && none_of(Other.Parses, HasItsOwn) ? At : Place();
}

/// As `load` is in `float load(int);` and in `auto load(int) -> float;`.
static bool isPrototype(Word Name) {
  return Name.isDeclarator() &&
         (Name.afterParens() == ";" || (Name.afterParens() == "->" && Name.statement().back().after() == ";"));
}

static bool isDefinition(Word Name) { return Name.isDeclarator() && !Name.afterParens().empty() && !isPrototype(Name); }

/// The name of the innermost namespace around Token; empty outside any.
static StringRef namespaceOf(Word Token) {
  for (int Around = Token.token().Scope; Around != None; Around = Token.Text->Scopes[Around].Parent)
    if (const Scope &Each = Token.Text->Scopes[Around]; Each.Is == Scope::Namespace)
      return Token.Text->text(Each.Open - 1);
  return "";
}

/// Whether a flag may choose one of Other and a unit of Subject as a header of the other. An orphan may be any file
/// that `#include QUOTE(BACKEND.cuh)` stands for, and its `load` then gets the calls of another header's.
static bool mayBeOneUnit(const Program &Whole, const Function &Subject, const Unit &Other) {
  return any_of(Subject.Declarations, [&](From<FunctionDecl> D) {
    const Unit &Home = Whole.Units[Whole.unitOf(D.Parse)];
    return !Other.Files.count(D->Where.At.File) && ((Other.Role == Unit::Orphan && Home.includesByMacro()) ||
                                                    (Home.Role == Unit::Orphan && Other.includesByMacro()));
  });
}

/// As mentionInOtherUnit(), for one unit.
static Place mentionElsewhere(const Program &Whole, const Function &Subject, const Unit &Other) {
  const FunctionDecl &First = Subject.first();
  const std::vector<Word> Mentions = RawText(Whole, Other.Files).mentions(First.Name);
  if (!Mentions.empty() && mayBeOneUnit(Whole, Subject, Other))
    return Mentions.front().place();
  const bool DefinesNamesake = any_of(Mentions, isDefinition);
  // Its missing header may be the one that declares Subject; or it is itself the header that Subject's unit misses.
  const bool MaySeeIt =
      Other.IsTemplate || any_of(Subject.Declarations, [&](From<FunctionDecl> D) {
        const Unit &Home = Whole.Units[Whole.unitOf(D.Parse)];
        const bool InHeader = D->Where.At.File != Home.Main || Home.Role == Unit::Orphan;
        return (InHeader && (Other.LacksIncludes || Other.IsHeader)) || (Home.LacksIncludes && Other.IsHeader);
      });
  for (Word Token : Mentions) {
    const bool IsPrototype = isPrototype(Token);
    // A definition accounts for the calls, and for the prototypes of its own namespace.
    if (DefinesNamesake && (!IsPrototype || any_of(Mentions, [&](Word Each) {
          return isDefinition(Each) && namespaceOf(Each) == namespaceOf(Token);
        })))
      continue;
    const bool IsCalled = is_contained({"(", "<", "<<", "<<<"}, Token.after()) || Token.before() == "&";
    const bool IsForDevice = any_of(
        Token.statement(), [](Word Part) { return is_contained({"__global__", "__device__"}, Part.spelling()); });
    // To the host compiler a kernel is a plain function, whose address cudaLaunchKernel takes.
    if (IsPrototype && !Other.IsCuda && First.Runs == FunctionDecl::Kernel && !First.LinkName.empty() &&
        any_of(Other.Files, [](const SourceFile *File) { return File->bytes().contains("cudaLaunch"); }))
      return Token.place();
    if (Whole.Read.isAccounted(Token.place()) || (Token.isMember() && !First.IsMethod))
      continue;
    if (IsPrototype ? IsForDevice && !First.LinkName.empty() && !First.IsMethod : IsCalled && MaySeeIt)
      return Token.place();
  }
  return DefinesNamesake ? Place() : pastedLaunch(First, Other);
}

Place mentionInOtherUnit(const Program &Whole, const Function &Subject) {
  for (const Unit &Other : Whole.Units)
    if (const Place At = mentionElsewhere(Whole, Subject, Other))
      return At;
  return {};
}

Place fetchInAlternativeHeader(const Program &Whole, const Texture &Subject) {
  if (none_of(Subject.Units, [&](UnitId Id) { return Whole.Units[Id].includesByMacro(); }))
    return {};
  for (const Unit &Other : Whole.Units)
    for (Word Token : Other.Role == Unit::Orphan ? mentions(Other.Files, Subject.Name) : std::vector<Word>())
      if (isFetchFunction(Token.callee()) && !Whole.Read.isAccounted(Token.place()))
        return Token.place();
  return {};
}

/// Whether Other is Name with something else in place of one occurrence of Piece.
static bool differsIn(StringRef Piece, StringRef Name, StringRef Other) {
  for (size_t At = Name.find(Piece); At != StringRef::npos; At = Name.find(Piece, At + 1))
    if (StringRef Rest = Other;
        Rest.consume_front(Name.take_front(At)) && Rest.ends_with(Name.substr(At + Piece.size())))
      return true;
  return false;
}

Cause otherPaste(const Program &Whole, const Texture &Subject) {
  for (const From<Use> &U : Subject.Uses)
    for (const NamePiece &Piece : make_filter_range(U->Pieces, std::mem_fn(&NamePiece::IsConfigurable)))
      for (const Texture &Other : Whole.Textures)
        if (Other.Name != Subject.Name && Other.Units.count(Whole.unitOf(U.Parse)) &&
            differsIn(Piece.Value, Subject.Name, Other.Name) &&
            none_of(Other.Uses, [&](const From<Use> &Its) { return Its->Where.At == U->Where.At; }))
          return {Reason::PastedByFlag, U->Where.At, {Piece.Macro, Other.Name}};
  return {};
}

Place unparsedLaunch(const Program &Whole, UnitId Id) {
  const RawText Own(Whole, Whole.Units[Id].Files);
  for (const SourceFile *File : Whole.Units[Id].Files)
    for (Word Token : launchWords(*File)) {
      // A parse has seen to the library calls that it read.
      const bool IsSeen = Token.Text->isWord(Token.Index) && Whole.Read.wasSeen(Token.place());
      if (const Place End = IsSeen ? Place() : Own.unparsedEnd(Token))
        return End;
    }
  return {};
}

std::vector<Span> typesInUnusedMacros(const Program &Whole) {
  std::vector<Span> Types;
  for (const auto &[File, Readers] : Whole.Read.readers())
    if (File->isEditable() && any_of(Readers, [&](UnitId Each) { return !Whole.Units[Each].Parses.empty(); }))
      for (int Index : legacyTokens(*File))
        if (const Word Token{&File->outline(), Index}; is_contained({"texture", "surface"}, Token.spelling()) &&
                                                       !Token.macro().empty() && !Whole.Read.wasSeen(Token.place()))
          Types.push_back(Token.span());
  return Types;
}

} // namespace texmod
