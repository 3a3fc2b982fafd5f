#include "migrations/textures/plan/HiddenText.h"

#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {

HiddenText::HiddenText(Program &Whole) : Whole(Whole), Texts(Whole.Units.size()) {
  std::map<Place, std::set<const Facts *>> LostIn;
  for (const Program::Parse &Each : Whole.Parses) {
    for (const LostName &Name : Each.Found->Lost)
      if (Name.Spelled)
        LostIn[Name.Spelled].insert(Each.Found);
    for (Place At : Each.Found->Doubtful)
      if (!Whole.wasSeen(At))
        Lost.insert(At);
  }
  std::map<const SourceFile *, std::vector<const Facts *>> Readers;
  for (const Program::Parse &Each : Whole.Parses)
    for (const auto &Entry : Each.Found->Seen)
      Readers[Entry.first].push_back(Each.Found);
  for (const auto &Entry : LostIn) {
    const Place At = Entry.first;
    auto Kept = [&](const Facts *Reader) { return Reader->Seen.at(At.File)[At.Offset] && !Entry.second.count(Reader); };
    if (none_of(Readers[At.File], Kept))
      Lost.insert(At);
  }
}

UnitText &HiddenText::text(int Unit) {
  if (!Texts[Unit])
    Texts[Unit] = std::make_unique<UnitText>(Whole, Unit);
  return *Texts[Unit];
}

void HiddenText::refuseForError(int Unit, Place At, const Twine &Why) {
  Whole.Refusals[Unit].push_back({At, Why.str()});
  Whole.Unparsed.insert(At);
}

static bool isTemplate(Word Type) { return Type.spelling() == "texture" || Type.spelling() == "surface"; }

/// The last token of the texture type that Type starts, or None if it starts none.
static int typeEnd(Word Type) {
  if (Type.before() == "." || Type.before() == "->")
    return None;
  return isTemplate(Type) ? legacyTypeEnd(*Type.Text, Type.Index) : Type.Index;
}

/// The name that a typedef or using-declaration gives the type that Type starts; empty if there is none.
static StringRef aliasOf(Word Type) {
  const Outline &Text = *Type.Text;
  const int End = typeEnd(Type), Start = Text.statementStart(Type.Index);
  if (End == None)
    return "";
  if (Type.before() == "typedef" || Text.text(Start) == "typedef")
    return Text.isWord(Text.next(End)) ? Text.text(Text.next(End)) : "";
  return Text.text(Start) == "using" && Type.before() == "=" && Text.text(Text.next(End)) == ";"
             ? Text.text(Text.next(Start))
             : "";
}

void HiddenText::findDeclarations(std::vector<Declaration> &All) {
  for (auto [Index, Each] : enumerate(Whole.Units)) {
    if (Each.Parses.empty())
      continue;
    const int Unit = int(Index);
    SmallVector<StringRef> Pending = {"texture", "surface"};
    for (const Facts &Found : Each.Parses)
      append_range(Pending, Found.TypeNames);
    for (StringSet<> Done; !Pending.empty();)
      if (StringRef Name = Pending.pop_back_val(); Done.insert(Name).second)
        for (Word Type : text(Unit).mentions(Name)) {
          if (isHidden(Type))
            hiddenType(Unit, Type, All);
          // Another unit's parse may have seen an alias that is hidden in this one.
          if (StringRef Alias = aliasOf(Type); !Alias.empty())
            Pending.push_back(Alias);
        }
  }
}

void HiddenText::hiddenType(int Unit, Word Type, std::vector<Declaration> &All) {
  const Outline &Text = *Type.Text;
  const bool IsTemplate = isTemplate(Type);
  const int End = typeEnd(Type), Next = Text.next(End);
  if (End == None || !Text.File.isEditable() || (!IsTemplate && !Text.isWord(Next)))
    return;
  if (isLost(Type.place()))
    return refuseForError(Unit, Type.place(), "this declaration of a texture type could not be parsed");

  const bool OnDevice = text(Unit).isOnDevice(Type).value_or(false);
  if (IsTemplate)
    Whole.HiddenTypes.push_back({Text.span(Type.Index), replacementType(Type.spelling(), OnDevice).str()});
  else if (OnDevice)
    Whole.HiddenTypes.push_back({Text.span(Type.Index).after(), "::Handle", Edit::Closing});

  const int Start = Text.statementStart(Type.Index);
  const int Scope = Type.token().Scope;
  if (Type.before() == "typedef" || is_contained({"typedef", "using"}, Text.text(Start)) ||
      Type.token().Paren != None || Text.functionAround(Type.Index) != None || !Text.isWord(Next))
    return;
  if (Scope == None || Text.Scopes[Scope].Is != Scope::Class)
    hiddenVariables(Unit, Type, End, All);
  else if (Type.before() == "static" && Text.text(Text.next(Next)) == ";")
    Whole.Refusals[Unit].push_back({Type.place(), "this static member is in a branch that was not parsed; name the "
                                                  "flags that enable it with --config"});
}

/// The named namespaces around Token, and whether an unnamed one is among them.
static std::string namespacesOf(Word Token, bool &IsAnonymous) {
  const Outline &Text = *Token.Text;
  std::string Names;
  for (int Around = Token.token().Scope; Around != None; Around = Text.Scopes[Around].Parent) {
    if (Text.Scopes[Around].Is != Scope::Namespace)
      continue;
    std::string Own;
    for (int Part = Text.previous(Text.Scopes[Around].Open); Text.text(Part) != "namespace"; Part = Text.previous(Part))
      Own.insert(0, Text.text(Part).str());
    IsAnonymous |= Own.empty();
    Names.insert(0, Own.empty() ? "" : Own + "::");
  }
  return Names;
}

void HiddenText::hiddenVariables(int Unit, Word Type, int TypeEnd, std::vector<Declaration> &All) {
  const Outline &Text = *Type.Text;
  TextureDecl Common;
  bool IsAnonymous = false;
  Common.Scope = namespacesOf(Type, IsAnonymous);
  Common.Storage = IsAnonymous ? TextureDecl::Anonymous : TextureDecl::Plain;
  int Start = Type.Index;
  while (is_contained({"static", "extern", "const", "struct", "__device__", "__constant__"},
                      Text.text(Text.previous(Start)))) {
    Start = Text.previous(Start);
    if (Text.text(Start) == "static" || Text.text(Start) == "extern")
      Common.Storage = Text.text(Start) == "static" ? TextureDecl::Static : TextureDecl::Extern;
  }
  Common.IsExported = Common.Storage == TextureDecl::Plain || Common.Storage == TextureDecl::Extern;
  Common.IsSurface = Type.spelling() == "surface";
  Common.Statement.Text = Text.span(Start);
  Common.Type = Text.span(Type.Index, TypeEnd);

  for (int Name = Text.next(TypeEnd); Text.isWord(Name);) {
    if (Text.isParameter(Name) || Text.isPasted(Name)) {
      if (!text(Unit).mentions(Type.macro()).empty())
        Whole.Refusals[Unit].push_back({Type.place(), "this macro declares textures, but no parsed configuration "
                                                      "expands it; name the flags that do with --config"});
      return;
    }
    int After = Text.next(Name);
    const bool HasList = Text.text(After) == "(" || Text.text(After) == "{";
    const bool HasArguments = HasList && Text.closer(After) != Text.next(After);
    if (HasList)
      After = Text.next(Text.closer(After));
    if (After != None && !is_contained({";", ",", "="}, Text.text(After)))
      return; // A function that returns a texture.
    TextureDecl &Record = Whole.UnseenDeclarations.emplace_back(Common);
    Record.Name = Text.text(Name);
    // The file may be included inside a namespace, which a parsed alternative shows.
    for (const Declaration &Other : All)
      if (Other.Unit == Unit && Other->Name == Record.Name && StringRef(Other->Scope).ends_with(Common.Scope))
        Record.Scope = Other->Scope;
    Record.Where.At = Text.place(Name);
    Record.Declarator.Text = Text.span(Name);
    Record.HasArguments = HasArguments || Text.text(After) == "=";
    // An extern declaration that surely precedes it: one in the same branch, or in a parsed header.
    const bool IsFirst = none_of(All, [&](const Declaration &Other) {
      return Other.Unit == Unit && Other->Name == Record.Name && Other->Storage == TextureDecl::Extern &&
             Record.Storage == TextureDecl::Plain;
    });
    All.push_back({{&Record, None}, Unit, IsFirst});
    Name = Text.text(After) == "," ? Text.next(After) : None;
  }
}

void HiddenText::findLostNames() {
  // A pasted name that an error swallowed has no spelling to find.
  for (auto [Id, Each] : enumerate(Whole.Parses))
    for (const LostName &Name : Each.Found->Lost) {
      if (Name.Spelled)
        continue;
      for (auto [Local, D] : enumerate(Each.Found->Functions))
        if (D.Name == Name.Name)
          Whole.Functions[Each.FunctionOf[Local]].Obstacle = {Name.At, "is named in code that could not be parsed"};
      if (any_of(Each.Found->Textures, [&](const TextureDecl &D) { return D.Name == Name.Name; }))
        refuseForError(Each.Unit, Name.At, "this use of '" + Name.Name + "' could not be parsed");
    }
  // A function that an inactive branch declares is migrated with that branch.
  for (const Program::Parse &Each : Whole.Parses)
    for (const LostName &Callee : Each.Found->Undeclared)
      if (none_of(text(Each.Unit).mentions(Callee.Name), [&](Word Token) {
            return Token.isDeclarator() && !Whole.wasSeen(Token.place()) && !isLost(Token.place());
          }))
        refuseForError(Each.Unit, Callee.At, "this texture is passed to '" + Callee.Name + "', which is not declared");
}

void HiddenText::findBlindCalls() {
  std::set<int> Declaring; // There the reference may be one that an inactive branch declares.
  for (const Texture &Subject : Whole.Textures)
    for (const Declaration &D : Subject.Declarations)
      if (D.isUnseen())
        Declaring.insert(D.Unit);
  for (const Program::Parse &Each : Whole.Parses)
    for (Place At : Declaring.count(Each.Unit) ? ArrayRef<Place>() : ArrayRef(Each.Found->BlindCalls))
      refuseForError(Each.Unit, At, "the texture or surface of this call could not be parsed");
}

void HiddenText::findMentions() {
  findBlindCalls();
  if (Whole.Textures.empty())
    return;
  findUses();
  findCalls();
  findLostNames();
  findSymbols();
}

} // namespace texmod
