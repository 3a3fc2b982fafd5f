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

static void family(Search &Tree, const SourceFile &File, const Row &Entry) {
  StringRef Prefix = Entry.Old.take_while([](char Byte) { return isAlnum(Byte) || Byte == '_'; });
  if (!File.bytes().contains(Prefix))
    return;
  const Regex Pattern(("^(" + Entry.Old + ")$").str());
  const Outline &Text = File.outline();
  for (int Index : seq(Text.size()))
    if (Text.text(Index).starts_with(Prefix) && !Text.Tokens[Index].InDirective && Pattern.match(Text.text(Index)) &&
        !(Prefix == "npp" && (Text.text(Index).contains("Size") ||
                              Text.text(Index).contains("Host_")))) // Some of those never took a stream.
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

static void call(Search &Tree, Word Token, const Row &Entry) {
  const int Count = countArguments(Token);
  auto TestsVersion = [](const Branch *Arm) { return asksAbout(Arm->Holds, "_VER"); };
  // These new forms may have as many arguments as the old, but one of them is of a new type.
  auto HasLocations = [](const SourceFile *File) {
    return File->bytes().contains("emLocation") || File->bytes().contains("CU_MEM_LOCATION");
  };
  if (Count < Entry.FewestArguments || Count > Entry.MostArguments ||
      any_of(Token.Text->armsAround(Token.Index), TestsVersion) || Tree.isOwn(Entry.Old, *Token.file()) ||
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

/// The text to delete so that a class no longer has the base Token; empty if Token is no base, or its typedefs are
/// used.
static Span baseClause(Word Token) {
  const Outline &Text = *Token.Text;
  const Word Last{&Text, Token.after() == "<" ? Text.closer(Token.next().Index) : None};
  Word First = Token;
  while (is_contained({"::", "thrust", "public", "private", "protected"}, First.before()))
    First = First.previous();
  if (Last.Index == None || !is_contained({":", ","}, First.before()) || !is_contained({"{", ","}, Last.after()) ||
      none_of(Token.statement(), [](Word Part) { return is_contained({"struct", "class"}, Part.spelling()); }))
    return {};
  if (Last.after() == "{")
    if (const Word Body = Last.next(); Text.closer(Body.Index) != None)
      for (int Index : seq(Body.Index, Text.closer(Body.Index)))
        if (Text.text(Index) == "result_type" || Text.text(Index).ends_with("argument_type"))
          return {};
  if (Last.after() == ",")
    return {Token.file(), First.token().Begin, Last.next().next().token().Begin};
  return {Token.file(), First.previous().previous().token().End, Last.token().End};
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
    const Span Clause = Entry.Is == Row::Base ? baseClause(Token) : Span();
    Tree.addFromText(Clause ? gone(Token.place(), Entry.Old, Entry, "drop this base", {{Clause, ""}})
                            : gone(Token.place(), Entry.Old, Entry, Entry.Advice));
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
      else if (Entry.Is == Row::Family)
        family(Tree, *File, Entry);
      else if (Entry.Is == Row::Member || Entry.Is == Row::Base)
        member(Tree, *File, Entry);
      else if (Entry.Is == Row::Macro && File->holdsWord(Entry.Old))
        macro(Tree, *File, Entry);
    }
}

} // namespace texmod::removed
