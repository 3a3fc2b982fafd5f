#include "migrations/textures/plan/Unparsed.h"

#include "migrations/textures/plan/RawText.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace texmod {
namespace {

class Fallback {
public:
  explicit Fallback(Program &Whole) : Whole(Whole) {}

  void run() {
    for (auto [Id, Each] : Whole.Units.entries())
      if (!Each.Parses.empty())
        unit(Id);
    std::set<FunctionId> Readers;
    for (TextureId Id : Whole.Textures.ids()) {
      texture(Id);
      for (FunctionId Reader : Whole.readers(Id))
        Readers.insert(Reader);
    }
    // An overload of a reader may have to gain its parameters.
    StringSet<> Names;
    for (FunctionId Reader : Readers)
      Names.insert(Whole.Functions[Reader].first().Name);
    for (Function &Each : Whole.Functions)
      if (Each.first().Runs != FunctionDecl::Host && Names.contains(Each.first().Name) && !Each.Obstacle)
        if (const Place At = unparsedMention(Each))
          Each.Obstacle = isPlainLaunch(At) ? Cause(Reason::CalledFromOtherUnit, At, {Each.first().Name, "texture"})
                                            : Cause(Reason::UnparsedMention, At, {Each.first().Name});
  }

private:
  static void requireSlot(Texture &Subject, Cause Why) {
    if (!Subject.NeedsSlot)
      Subject.NeedsSlot = std::move(Why);
  }

  /// Whether At is a kernel's name in given units that were not parsed, since they have no texture.
  bool isPlainLaunch(Place At) const {
    return (Word::at(At).after() == "<<<" || Word::at(At).isDeclarator()) &&
           all_of(Whole.Read.readersOf(At.File),
                  [&](UnitId Id) { return Whole.Units[Id].Role == Unit::Given && Whole.Units[Id].Parses.empty(); });
  }

  void unit(UnitId Id) {
    const Unit &Subject = Whole.Units[Id];
    const RawText Own(Whole, Subject.Files);
    std::set<StringRef> Types = {"texture", "surface"};
    for (const Program::Parse &Each : Whole.Parses)
      if (!Each.Found->TypeNames.empty() &&
          any_of(Whole.Units[Each.Unit].Files, [&](const SourceFile *File) { return Subject.Files.count(File); }))
        Types.insert(Each.Found->TypeNames.begin(), Each.Found->TypeNames.end());
    for (StringRef Name : Types)
      for (Word Type : Own.mentions(Name))
        if (const Place End = declaresSomething(Type) ? Own.unparsedEnd(Type) : Place())
          Whole.Refusals[Id].emplace_back(Reason::UnparsedDeclaration, End);

    for (const Facts &Found : Subject.Parses)
      for (const std::string &Name : Found.ArrayNames)
        for (Word Array : Own.mentions(Name))
          if (const Place End = isFetchFunction(Array.callee()) ? Own.unparsedEnd(Array) : Place())
            Whole.Refusals[Id].push_back({Reason::UnparsedUse, End, {Name}});

    // After `namespace cu { using ::cudaBindTexture; }`, which is renamed, `cu::cudaBindTexture` names nothing.
    for (const Renaming &Entry : legacyFunctions())
      if (const std::vector<Word> All = Own.mentions(Entry.Old);
          any_of(All, [](Word Name) { return Name.statement().front().spelling() == "using"; }))
        for (Word Name : All)
          if (Name.before() == "::" && !isGlobalName(*Name.Text, Name.Index))
            Whole.Refusals[Id].push_back({Reason::ResultKeepsLegacy, Name.place(), {Entry.Old}});

    // `#define HEADER <texture_fetch_functions.h>` has no line that could go.
    for (const SourceFile *File : Subject.Files)
      for (const MacroDefinition &Macro : File->outline().Macros)
        if (const Outline &Source = File->outline(); Macro.Body < Macro.End && Source.isLive(Macro.Name))
          if (const Span Body = Source.span(Macro.Body, Macro.End - 1); isLegacyHeader(Body.text().trim("<>\"")))
            Whole.Refusals[Id].push_back({Reason::ResultKeepsLegacy, Body.begin(), {Body.text()}});

    const bool HasTextures = any_of(Subject.Parses, [](const Facts &Found) { return !Found.Textures.empty(); });
    for (StringRef Name : HasTextures ? fetchFunctions() : ArrayRef<std::string>())
      for (Word Fetch : Own.mentions(Name))
        if (const Place End = hasPastedOperand(Fetch) ? Own.unparsedEnd(Fetch) : Place())
          Whole.Refusals[Id].emplace_back(Reason::UnparsedFetch, End);
    for (auto [Parse, Each] : Whole.Parses.entries())
      for (const Doubt &Cost : Each.Unit == Id ? ArrayRef(Each.Found->Doubts) : ArrayRef<Doubt>())
        doubt(Parse, Cost);
  }

  /// `texture<...>`, or an alias of such a type before a name.
  static bool declaresSomething(Word Type) {
    if (Type.spelling() == "texture" || Type.spelling() == "surface")
      return legacyTypeEnd(*Type.Text, Type.Index) != None;
    return !Type.isMember() && (Type.Text->isWord(Type.next().Index) || is_contained({"&", "*", "<"}, Type.after()));
  }

  /// As in `tex1Dfetch(name##Tex, i)`: no word of an invocation need be the texture's name.
  static bool hasPastedOperand(Word Fetch) {
    const Outline &Source = *Fetch.Text;
    const int Open = Fetch.next().Index, Close = Fetch.after() == "(" ? Source.closer(Open) : None;
    return Close != None && any_of(seq(Open, Close), [&](int Index) { return Source.text(Index) == "##"; });
  }

  void doubt(ParseId Parse, const Doubt &Cost) {
    const Program::Parse &Each = Whole.Parses[Parse];
    std::vector<Cause> &Refusals = Whole.Refusals[Each.Unit];
    // The user builds this configuration, and only another declares the texture.
    auto IsMeant = [&](const Texture &Other) { return Other.Name == Cost.Name && Other.Units.count(Each.Unit); };
    if (Cost.What == Doubt::UnknownName && !Each.Found->Config.IsDerived && any_of(Whole.Textures, IsMeant))
      Refusals.push_back({Reason::UnparsedUse, Cost.At, {Cost.Name}});
    // Another configuration may declare what this one lacks.
    auto Knows = [&](const Facts &Other) {
      return Other.reached(Cost.At.File, Cost.At.File->outline().branchAt(Cost.At.Offset)) &&
             none_of(Other.doubts(Cost.What), [&](const Doubt &Same) { return Same.At == Cost.At; });
    };
    if (Cost.What == Doubt::UnknownName || Cost.Spelled || !Cost.At || any_of(Whole.Units[Each.Unit].Parses, Knows))
      return;
    if (Cost.What == Doubt::BlindCall)
      Refusals.emplace_back(Reason::UnparsedBind, Cost.At);
    if (Cost.What == Doubt::UndeclaredCallee)
      Refusals.push_back({Reason::UndeclaredCallee, Cost.At, {Cost.Name}});
    if (Cost.What != Doubt::LostName)
      return;
    // A macro pasted the name, so no text spells it.
    for (auto [Local, D] : Each.Found->Functions.entries())
      if (D.Name == Cost.Name)
        Whole.Functions[Each.FunctionOf[Local]].Obstacle = {Reason::UnparsedMention, Cost.At, {Cost.Name}};
    if (any_of(Each.Found->Textures, [&](const TextureDecl &D) { return D.Name == Cost.Name; }))
      Refusals.push_back({Reason::UnparsedUse, Cost.At, {Cost.Name}});
  }

  void texture(TextureId Id) {
    Texture &Subject = Whole.Textures[Id];
    for (UnitId Each : Subject.Units)
      for (const auto &[Arm, Matters] : Whole.Units[Each].Unchecked)
        if (Matters == Stake::ParsedText)
          requireSlot(Subject, {Reason::UnparsedAlternative, Arm.place()});
    if (const Place At = fetchInAlternativeHeader(Whole, Subject))
      Whole.refuse(Subject, {Reason::UnparsedUse, At, {Subject.Name}});
    if (Cause Why = otherPaste(Whole, Subject))
      Whole.refuse(Subject, std::move(Why));

    const RawText Around = RawText::around(Whole, Subject.Declarations);
    for (Word Token : Around.mentions(Subject.Name)) {
      if (Token.isMember() || Token.before() == "#" || Token.Text->isPasted(Token.Index))
        continue;
      const Place End = Around.unparsedEnd(Token);
      if (!Whole.Read.isAccounted(Token.place())) {
        if (End || Around.isOffered(Token))
          textureMention(Id, Token, End, Around);
      } else if (isDefaultChoice(Subject, Token)) {
        Whole.refuse(Subject, {Reason::ConfigurableTexture, Token.place(), {Token.macro()}});
      } else if (isHiddenInOneArm(Subject, Token)) {
        Whole.refuse(Subject, {Reason::UnparsedUse, Token.place(), {Subject.Name}});
      } else if (End) { // The macro's edit serves that invocation too, if it needs no parameter there.
        Subject.HasUnparsedHostUse = true;
        if (any_of(Subject.Uses,
                   [&](const From<Use> &U) { return !U->Names.empty() && U->Names.front().Text == Token.span(); }))
          requireSlot(Subject, {Reason::UnparsedRead, End});
      }
    }
  }

  /// Whether device code reads Subject through a default, and a flag could name another texture in its place:
  ///
  ///     #ifndef GRID
  ///     #define GRID coarse
  bool isDefaultChoice(const Texture &Subject, Word Token) const {
    const int Arm = Token.token().Branch;
    if (Arm == None || Token.macro().empty() || !Token.callee().empty() || !Token.Text->Branches[Arm].IsDefault ||
        Token.Text->Branches[Arm].IsGuard || !asksAbout(Token.Text->Branches[Arm].Holds, Token.macro()))
      return false;
    auto IsRival = [&](const Texture &Other) {
      return Other.Name != Subject.Name && Other.Units.count(*Subject.Units.begin());
    };
    return any_of(Whole.Textures, IsRival) && any_of(Subject.Uses, [&](const From<Use> &U) {
             return !U->Names.empty() && U->Names.front().Text == Token.span();
           });
  }

  /// Whether Token is fetched, and means something else in every parse only because of an arm that it is not in:
  ///
  ///     #ifndef __CUDA_ARCH__
  ///     using cpu::table;
  ///     #endif
  ///     return tex1Dfetch(table, i);
  static bool isHiddenInOneArm(const Texture &Subject, Word Token) {
    const Outline &Source = *Token.Text;
    const int Function = Source.functionAround(Token.Index);
    auto Hides = [&](int Index) {
      const Word Other{&Source, Index};
      return Index < Token.Index && Source.functionAround(Index) == Function &&
             (Other.isDeclarator() || Other.statement().front().spelling() == "using") &&
             !implies(conditionAt(Source, Token.Index), conditionAt(Source, Index));
    };
    return Function != None && isFetchFunction(Token.callee()) && Token.after() == "," &&
           none_of(Subject.Uses, [&](const From<Use> &U) { return U->Whole.Text.contains(Token.place()); }) &&
           any_of(Source.mentions(Subject.Name), Hides);
  }

  /// Token has the name of a texture, and no parse knows what it means. End is as RawText::unparsedEnd() gives it.
  void textureMention(TextureId Id, Word Token, Place End, const RawText &Around) {
    Texture &Subject = Whole.Textures[Id];
    const bool IsArgument = is_contained({",", ")"}, Token.after());
    const bool IsFetched = isFetchFunction(Token.callee()) && IsArgument;
    if (Token.isShadowed() || (Token.isDeclarator() && Token.before() != "&" && !IsFetched) ||
        is_contained({"(", "::"}, Token.after())) {
      // It is something else, which a parameter of the same name could clash with.
      if (isInReader(Id, End))
        requireSlot(Subject, {Reason::UnparsedRead, Token.place()});
    } else if (IsFetched && !Whole.Read.isLost(Token.place())) {
      requireSlot(Subject, {End ? Reason::UnparsedRead : Reason::UnexpandedMacro, Token.place()});
      Subject.UnparsedReads.push_back({{Token.span()}});
    } else if (needsNoEdit(Token) || (!IsFetched && Token.after() != "." && isInHostStatement(Token, Around))) {
      Subject.HasUnparsedHostUse = true;
    } else if (End) {
      Whole.refuse(Subject, Token.file()->isEditable() ? Cause(Reason::UnparsedUse, Token.place(), {Subject.Name})
                                                       : readOnly(Token.place()));
    } else {
      requireSlot(Subject, {Reason::UnexpandedMacro, Token.place()});
    }
  }

  /// `cudaUnbindTexture(tex)`, `tex.channelDesc` and `tex.addressMode[0] = ...` mean the same for a texmod::Texture.
  static bool needsNoEdit(Word Token) {
    if (Token.after() != ".")
      return isLegacyFunction(Token.callee()) && is_contained({",", ")"}, Token.after());
    Word Last = Token.next().next();
    if (Last.spelling() == "channelDesc")
      return true;
    if (Last.after() == "[")
      Last.Index = Last.Text->closer(Last.next().Index);
    return Last.after() == "=";
  }

  /// Whether Token is in a function with no qualifier or macro before its body, and in no launch.
  static bool isInHostStatement(Word Token, const RawText &Around) {
    const Outline &Source = *Token.Text;
    const int Function = Source.functionAround(Token.Index);
    auto MayMarkDevice = [&](int Index) {
      StringRef Name = Source.text(Index);
      return Source.isWord(Index) && (Name == "__device__" || Name == "__global__" || Around.definesMacro(Name));
    };
    return Function != None &&
           none_of(seq(Source.Scopes[Function].Header, Source.Scopes[Function].Open), MayMarkDevice) &&
           none_of(Token.statement(), [](Word Part) { return Part.spelling().starts_with("<<"); });
  }

  bool isInReader(TextureId Id, Place At) const {
    return any_of(Whole.readers(Id), [&](FunctionId Reader) {
      return any_of(Whole.Functions[Reader].Declarations, [&](From<FunctionDecl> D) { return D->Extent.contains(At); });
    });
  }

  /// Where Subject may be named without a parse that accounts for it.
  Place unparsedMention(const Function &Subject) const {
    const std::string &Name = Subject.first().Name;
    const RawText Around = RawText::around(Whole, Subject.Declarations);
    for (Word Token : Around.mentions(Name))
      if (Subject.first().IsMethod || !Token.isMember()) {
        if (const Place End = Around.unparsedEnd(Token))
          return End;
        if (Around.isOffered(Token))
          return Token.place();
      }
    // The parentheses may be a macro's: `#define LAUNCH(kernel) kernel<<<1, 1>>>(out)`.
    std::set<Place> Macros;
    for (const From<Call> &C : Subject.Callers)
      Macros.insert(C->Paren.Macro);
    for (const From<FunctionDecl> &D : Subject.Declarations)
      Macros.insert(D->Paren.Macro);
    Macros.erase(Place());
    for (Place Macro : Macros)
      for (Word Invocation : Around.mentions(Word::at(Macro).spelling()))
        if (const Place End = Whole.Read.isAccounted(Invocation.place()) || Invocation.macro().empty()
                                  ? Around.unparsedEnd(Invocation)
                                  : Place())
          return End;
    return mentionInOtherUnit(Whole, Subject);
  }

  Program &Whole;
};

} // namespace

void allowForUnparsedText(Program &Whole) { Fallback(Whole).run(); }

} // namespace texmod
