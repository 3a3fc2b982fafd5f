#include "migrations/textures/Watch.h"

#include "source/Assembly.h"
#include "source/LegacyNames.h"
#include "source/Word.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

/// Watches the list that Paren opens, and what leads up to it: an arm there can change the items, or the function.
static void watchList(const Site &Paren, Watchlist &Out) {
  if (!Paren)
    return;
  const Word Open = Word::at(Paren.Text.begin());
  if (const int Close = Open.Text->closer(Open.Index); Close != None)
    Out.Texts.insert(Open.Text->span(Open.Text->statementStart(Open.Index), Close));
}

/// Where a macro writes a call or a launch, its invocation at At gives the items: `RUN(kernel, SHAPE(8), out)`.
static void watchInvocation(Place At, Watchlist &Out) {
  const Word Token = Word::at(At);
  const int Open = Token.after() == "(" ? Token.next().Index : Token.token().Paren;
  if (Open != None)
    watchList({Token.Text->span(Open)}, Out);
}

static void watchDeclaration(const TextureDecl &D, Watchlist &Out) {
  Out.Names.insert(D.Name);
  if (!D.Statement || !D.Declarator)
    return;
  const Outline &Text = D.Type.File->outline();
  // A macro before it may be empty in this configuration only: `LOCAL texture<float> table;`.
  const int First = Text.at(D.Statement.Text.Begin);
  for (int Index : seq(Text.previous(First) == First - 1 ? First - 1 : First, Text.at(D.Declarator.Text.Begin)))
    if (Text.isWord(Index))
      Out.Dependencies.insert(Text.text(Index));
  Out.Texts.insert({D.Type.File, D.Statement.Text.Begin, D.Declarator.Text.End});
}

static void watchDeviceCode(const Facts &Found, Watchlist &Out) {
  for (const FunctionDecl &D : Found.Functions)
    if (D.Runs != FunctionDecl::Host && D.Extent)
      Out.OwnTexts.insert(D.Extent);
}

/// Whatever is given a reader's lambda may measure it or keep it: `sizeof(Read)`, `new Wrapper<Read>(read)`. An error
/// in device code hides that, and any arm may mend the error.
static void watchLambdaTakers(const Unit &Subject, const Facts &Found, Watchlist &Out) {
  watchDeviceCode(Found, Out);
  auto HasError = [&](const FunctionDecl &D) {
    return D.Runs != FunctionDecl::Host && D.Extent &&
           any_of(Found.Errors, [&](const Note &Error) { return D.Extent.contains(Error.At); });
  };
  if (any_of(Found.Functions, HasError))
    for (const SourceFile *File : Subject.Files)
      Out.OwnTexts.insert({File, 0, unsigned(File->bytes().size())});
}

/// Watches the macros that may make a namesake of a method virtual: `OVERRIDABLE __device__ float index(int);`.
static void watchSpecifiers(const Unit &Subject, const FunctionDecl &Method, Watchlist &Out) {
  for (Word Name : mentions(Subject.Files, Method.Name))
    for (Word Part : Name.isDeclarator() && Name.after() == "(" ? Name.statement() : std::vector<Word>())
      if (Part.Index < Name.Index && definesMacro(Subject.Files, Part.spelling()))
        Out.Dependencies.insert(Part.spelling());
}

static void watchReaders(const Unit &Subject, const Facts &Found, Watchlist &Out) {
  const std::set<FunctionDeclId> Readers = Found.readers();
  auto IsReader = [&](FunctionDeclId Id) {
    return Id && Found.Functions[Id].Runs != FunctionDecl::Host &&
           (Readers.count(Id) || Readers.count(Found.Functions[Id].First));
  };
  StringSet<> Methods;
  for (auto [Id, D] : Found.Functions.entries()) {
    // One that cannot gain a parameter keeps its callers as they are.
    if (!IsReader(Id) || D.Obstacle)
      continue;
    const bool IsNew = Out.Names.insert(D.Name).second;
    // An arm may paste an overload together.
    if (const Place Paste = IsNew ? pasteOf(Subject.Files, D.Name) : Place())
      Out.Words.insert(Paste);
    if (D.IsMethod && Methods.insert(D.Name).second)
      watchSpecifiers(Subject, D, Out);
    for (StringRef Scope : split(D.Scope, "::"))
      if (!Scope.empty())
        Out.Scopes.insert(Scope);
    watchList(D.Paren, Out);
  }
  for (const Call &Each : Found.Calls)
    if (IsReader(Each.Callee)) {
      watchList(Each.Paren, Out);
      if (Each.Paren.Macro)
        watchInvocation(Each.Where.At, Out);
    }
  if (any_of(Readers, [&](FunctionDeclId Id) { return IsReader(Id) && Found.Functions[Id].HasInnerScopes; }))
    watchLambdaTakers(Subject, Found, Out);
  Out.Texts.insert(Found.ArgumentCode.begin(), Found.ArgumentCode.end());
}

/// Where a function that can gain no parameter reads a texture, each launch may have to deliver a slot.
static void watchLaunches(const Unit &Subject, const Facts &Found, Watchlist &Out) {
  if (none_of(Found.Uses, [](const Use &Each) { return bool(Each.Obstacle); }) &&
      none_of(Found.readers(), [&](FunctionDeclId Id) { return Id && Found.Functions[Id].Obstacle; }))
    return;
  for (const SourceFile *File : Subject.Files)
    for (Word Token : launchWords(*File))
      if (!Token.Text->isWord(Token.Index))
        Out.Words.insert(Token.place());
  // Any arm of device code may reach a slot without naming its reader: `*out = table[i];`.
  watchDeviceCode(Found, Out);
  // Slots take constant memory, which another configuration may fill.
  for (Place Constant : make_first_range(Found.Constants))
    for (Word Part : Constant ? Word::at(Constant).statement() : std::vector<Word>())
      if (Part.before() == "[" && Part.Text->isWord(Part.Index))
        Out.Dependencies.insert(Part.spelling());
  for (const FunctionDecl &D : Found.Functions)
    if (D.Runs == FunctionDecl::Kernel && !D.LinkName.empty() && !D.IsMerged)
      Out.Names.insert(D.Name);
}

/// Another value of a macro in a pasted name may make that of another texture. An #if may give or test such a value.
static void watchPieces(const Unit &Subject, const Facts &Found, Watchlist &Out) {
  StringSet<> Macros;
  for (const Use &Each : Found.Uses)
    for (const NamePiece &Piece : Each.Pieces)
      Macros.insert(Piece.Macro);
  if (Macros.empty())
    return;
  set_union(Out.Dependencies, Macros.keys());
  for (const SourceFile *File : Subject.Files)
    for (const Branch &Arm : File->outline().Branches)
      Arm.Holds.forEachQuestion([&](Condition::Question, StringRef Macro) {
        if (Macros.contains(Macro))
          Out.OwnTexts.insert({File, Arm.Begin, Arm.Begin + 1});
      });
}

void watchTextures(const Unit &Subject, Watchlist &Out) {
  for (const SourceFile *File : Subject.Files) {
    for (int Index : legacyTokens(*File))
      Out.Words.insert(File->outline().place(Index));
    for (const Assembly &Statement : assembliesIn(*File))
      if (!Statement.imageNames().empty())
        Out.Words.insert(Statement.Keyword.place());
    // Through a pointer, a sampler field is reached without the name of a texture.
    if (File->holdsWord("textureReference"))
      set_union(Out.Members, samplerFields());
  }
  for (const Facts &Found : Subject.Parses) {
    set_union(Out.Names, Found.TypeNames);
    set_union(Out.Names, Found.ArrayNames);
    if (Found.Textures.empty())
      continue;
    set_union(Out.Names, fetchFunctions());
    // `#include IMPLEMENTATION` may bring other textures and readers.
    for (const SourceFile *File : Subject.Files)
      for (const IncludeLine &Line : File->outline().Includes)
        if (Line.Name.empty())
          Out.Dependencies.insert(File->outline().text(Line.Hash + 2));
    for (const TextureDecl &D : Found.Textures)
      watchDeclaration(D, Out);
    watchPieces(Subject, Found, Out);
    watchReaders(Subject, Found, Out);
    watchLaunches(Subject, Found, Out);
  }
}

} // namespace texmod
