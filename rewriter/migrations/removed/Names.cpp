// The removed names that the text alone shows, whether it was parsed or not.
#include "migrations/removed/Search.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod::removed {

static void name(Search &Tree, Word Token, const Row &Entry) {
  if (!isGlobalName(*Token.Text, Token.Index))
    return;
  // A program may have brought the function back itself. Its calls can be renamed, but that definition cannot.
  if (!Entry.New.empty() && !is_contained({"cudaError_t", "cudaError", "CUDARTAPI"}, Token.before()))
    Tree.addFromText(renamed(Token.span(), Entry));
  else if (Entry.New.empty() && !Tree.isOwn(Token.spelling(), *Token.file()))
    Tree.addFromText(gone(Token.place(), Token.spelling(), Entry, Entry.Advice));
}

static void enumerator(Search &Tree, Word Token, const Row &Entry) {
  if (isGlobalName(*Token.Text, Token.Index) && !Tree.isOwn(Entry.Old, *Token.file()))
    Tree.addFromText(Tree.byValue(Token, Entry));
}

static void family(Search &Tree, const SourceFile &File, const Row &Entry) {
  StringRef Prefix = Entry.Old.take_while([](char Byte) { return isAlnum(Byte) || Byte == '_'; });
  if (!File.bytes().contains(Prefix))
    return;
  const Regex Pattern(("^(" + Entry.Old + ")$").str());
  const Outline &Text = File.outline();
  for (int Index : seq(Text.size()))
    if (Text.text(Index).starts_with(Prefix) && !Text.Tokens[Index].InDirective && Pattern.match(Text.text(Index)))
      name(Tree, {&Text, Index}, Entry);
}

/// The arguments of the call whose name is Token; None if it is no call.
static int countArguments(Word Token) {
  const Outline &Text = *Token.Text;
  const int Open = Token.next().Index, Close = Token.after() == "(" ? Text.closer(Open) : None;
  if (Close == None || declares(Token) || !isGlobalName(Text, Token.Index))
    return None;
  int Count = 1;
  for (int Index = Open + 1; Index < Close; ++Index) {
    if (Text.text(Index) == "{" || (Text.text(Index) == "<" && Text.closer(Index) != None))
      Index = std::max(Index, Text.closer(Index));
    Count += Text.text(Index) == "," && Text.Tokens[Index].Paren == Open;
  }
  return Count;
}

/// The text does not show which form `check(cudaGraphGetEdges, graph, from, to, &count)` calls.
static Finding passedByName(Word Token, const Row &Entry) {
  Finding Doubt = finding(Token.place(), "the arguments of '" + Entry.Old + "' changed in CUDA " + Twine(Entry.GoneIn) +
                                             ", and its calls through this name were not checked");
  Doubt.Level = Finding::Warning;
  return Doubt;
}

static void call(Search &Tree, Word Token, const Row &Entry) {
  const int Count = countArguments(Token);
  auto TestsVersion = [](const Branch *Arm) { return asksAbout(Arm->Holds, "_VER"); };
  // These new forms may have as many arguments as the old, but one of them is of a new type.
  auto HasLocations = [](const SourceFile *File) {
    return File->bytes().contains("emLocation") || File->bytes().contains("CU_MEM_LOCATION");
  };
  if (any_of(Token.Text->armsAround(Token.Index), TestsVersion) || Tree.isOwn(Entry.Old, *Token.file()))
    return;
  if (Token.after() != "(" && !Token.token().InDirective && isGlobalName(*Token.Text, Token.Index))
    return Tree.addFromText(passedByName(Token, Entry));
  if (Count < Entry.FewestArguments || Count > Entry.MostArguments ||
      (Entry.Old.contains("Mem") && Count == 4 && HasLocations(Token.file())))
    return;
  const std::string Message =
      ("this form of '" + Entry.Old + "' is gone from CUDA " + Twine(Entry.GoneIn) + "; ").str();
  const ShimPart Needs = Entry.Old.starts_with("cuda") ? ShimPart::RuntimeCalls : ShimPart::DriverCalls;
  Tree.addFromText(Entry.Advice.empty() ? finding(Token.place(), Message + "use '" + Entry.New + "'",
                                                  {{Token.span(), Entry.New.str(), Edit::Token, Needs}})
                                        : finding(Token.place(), Message + Entry.Advice));
}

/// Whether Token is qualified by Space or by an alias of it, or its file opens that namespace.
static bool isMemberOf(Word Token, StringRef Space) {
  StringRef Qualifier = Token.before() == "::" ? Token.previous().before() : "";
  return Qualifier == Space || any_of(mentions(*Token.file(), Space), [&](Word Other) {
           if (Qualifier.empty())
             return Other.before() == "namespace" && Other.after() == ";" && Token.after() == "<" && !Token.isMember();
           return Other.before() == "=" && Other.previous().before() == Qualifier;
         });
}

/// The text to delete so that a class no longer has the base Token; empty if Token is no base.
static Span baseClause(Word Token) {
  const Outline &Text = *Token.Text;
  const Word Last{&Text, Token.after() == "<" ? Text.closer(Token.next().Index) : None};
  Word First = Token;
  while (is_contained({"::", "thrust", "public", "private", "protected"}, First.before()))
    First = First.previous();
  if (Last.Index == None || !is_contained({":", ","}, First.before()) || !is_contained({"{", ","}, Last.after()) ||
      none_of(Token.statement(), [](Word Part) { return is_contained({"struct", "class"}, Part.spelling()); }))
    return {};
  if (Last.after() == ",")
    return {Token.file(), First.token().Begin, Last.next().next().token().Begin};
  return {Token.file(), First.previous().previous().token().End, Last.token().End};
}

/// Token with its qualifier: `::thrust::identity`.
static Span qualifiedName(Word Token) {
  Word First = Token.before() == "::" ? Token.previous().previous() : Token;
  if (First.before() == "::")
    First = First.previous();
  return Token.Text->span(First.Index, Token.Index);
}

/// Whether a bare Name may be the program's own.
static bool definesClass(StringRef Name, const FileSet &Files) {
  return any_of(mentions(Files, Name), [](Word Token) {
    return is_contained({"struct", "class"}, Token.before()) || Token.afterParens() == "{";
  });
}

static bool namesFunctorTypedef(const SourceFile *File) {
  return File->holdsWord("result_type") || File->bytes().contains("argument_type");
}

static void member(Search &Tree, const SourceFile &File, const Row &Entry) {
  const auto [Space, Name] = Entry.Old.split("::");
  // A tree may hold a copy of the library.
  auto IsOfCopy = [Folder = ("/" + Space + "/").str()](const SourceFile *Other) {
    return StringRef(Other->path()).contains(Folder + "detail/");
  };
  for (Word Token : mentions(File, Name)) {
    if (!isMemberOf(Token, Space) || StringRef(File.path()).contains(("/" + Space + "/").str()) ||
        any_of(Tree.filesBeside(File), IsOfCopy))
      continue;
    const bool IsNeedless = Entry.Is == Row::Base && none_of(Tree.filesBeside(File), namesFunctorTypedef);
    if (const Span Clause = IsNeedless ? baseClause(Token) : Span())
      Tree.addFromText(gone(Token.place(), Entry.Old, Entry, "drop this base", {{Clause, ""}}));
    else if (!Entry.New.empty() && (Token.before() == "::" || !definesClass(Name, Tree.filesBeside(File))))
      Tree.addFromText(gone(Token.place(), Entry.Old, Entry, "use '" + Entry.New + "'",
                            {{qualifiedName(Token), Entry.New.str(), Edit::Token, ShimPart::ThrustFunctors}}));
    else if (Entry.New.empty())
      Tree.addFromText(gone(Token.place(), Entry.Old, Entry, Entry.Advice));
  }
}

/// The macro is still defined, as a message, so only its value needs another spelling.
static void macro(Search &Tree, const SourceFile &File, const Row &Entry) {
  const Outline &Text = File.outline();
  auto IsNoValue = [](StringRef Before) {
    return is_contained({"defined", "ifdef", "ifndef", "define", "undef"}, Before);
  };
  for (int Index : seq(Text.size()))
    if (Text.text(Index) == Entry.Old && !IsNoValue(Text.text(Index - 1)) &&
        !(Text.text(Index - 1) == "(" && IsNoValue(Text.text(Index - 2))) && !Tree.isOwn(Entry.Old, File))
      Tree.addFromText(renamed(Text.span(Index), Entry));
}

void checkNames(Search &Tree) {
  for (const SourceFile *File : Tree.Files)
    for (const Row &Entry : rows()) {
      if (Entry.Is == Row::Name || Entry.Is == Row::Call)
        for (Word Token : mentions(*File, Entry.Old))
          (Entry.Is == Row::Name ? name : call)(Tree, Token, Entry);
      else if (Entry.Is == Row::Enumerator)
        for (Word Token : mentions(*File, Entry.Old))
          enumerator(Tree, Token, Entry);
      else if (Entry.Is == Row::Family)
        family(Tree, *File, Entry);
      else if (Entry.Is == Row::Member || Entry.Is == Row::Base)
        member(Tree, *File, Entry);
      else if (Entry.Is == Row::Macro && File->holdsWord(Entry.Old))
        macro(Tree, *File, Entry);
    }
}

} // namespace texmod::removed
