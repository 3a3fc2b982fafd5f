// The part of Rewrite that gives textures their linkage and their slots.
#include "migrations/textures/emit/Rewrite.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

void Rewrite::declarations() {
  std::map<std::tuple<int, int, Span, unsigned, std::string>, std::vector<std::pair<int, Declaration>>> Statements;
  for (auto [Id, Subject] : enumerate(Whole.Textures))
    for (const Declaration &D : Subject.Declarations) {
      if (D->IsArray && Chosen.Routes[Id].IsSlot) {
        const Note &Why = Chosen.Routes[Id].Reason;
        refuse(int(Id), Why.At ? Why.At : D->Where.At,
               "is an array, which can only be passed as a parameter" +
                   (Why.At ? ", but " + Why.Message : "; drop --route=slot"));
        continue;
      }
      if (!D->Statement) {
        refuse(int(Id), D->Where.At,
               D->IsArray ? "is an array in a form that cannot be migrated; declare it alone, as `texture<...> *name;` "
                            "or `texture<...> name[count];`"
                          : "is declared by macros that cannot be edited as one; write the declaration out");
        continue;
      }
      // A file that is included twice declares other textures with the same text.
      std::string Inclusion;
      for (Place Line : D->Where.Includes)
        Inclusion += std::to_string(Line.Offset) + " ";
      Statements[{D.Unit, D.Parse, D->Statement.Text, D->Statement.Expansion, Inclusion}].emplace_back(int(Id), D);
    }
  for (auto &Entry : Statements) {
    llvm::sort(Entry.second,
               [](const auto &A, const auto &B) { return A.second->Declarator.Text < B.second->Declarator.Text; });
    statement(Entry.second);
  }
}

/// The handle type for a texture declared as D.
static std::string handleType(const TextureDecl &D) {
  StringRef Type = D.Type.text();
  const Outline &Text = D.Type.File->outline();
  int First = Text.at(D.Type.Begin);
  while (is_contained({"struct", "const", "::"}, Text.text(First)))
    ++First;
  if (Text.text(First) == "texture" || Text.text(First) == "surface")
    return (replacementType(Text.text(First), true) + D.Type.File->bytes().slice(Text.Tokens[First].End, D.Type.End))
        .str();
  return (D.IsDependent && !Type.starts_with("typename") ? "typename " : "") + Type.str() + "::Handle";
}

/// What stands between a new statement and the one at Start: a new line, if that one has its own.
static std::string separator(Span Start) {
  const Outline &Text = Start.File->outline();
  StringRef Lead = Start.File->bytes().slice(Start.File->lineStart(Start.Begin), Start.Begin);
  if (!Lead.trim().empty())
    return " ";
  const bool InMacro = Text.Tokens[Text.at(Start.Begin)].Macro != None;
  return ((InMacro ? " \\" : "") + Start.File->newlineAt(Start.Begin) + Lead).str();
}

namespace {
/// How one statement and its slots are declared; see runtime-shim/texmod/linkage.h.
struct Linkage {
  StringRef Specifier, SlotSpecifier, ArgumentsMacro;
  bool HasSlot = true, SlotOnlyWithRdc = false;
};
} // namespace

static Linkage linkageOf(const Declaration &D, bool IsLinked, bool IsAlwaysShared) {
  switch (D->Storage) {
  case TextureDecl::Extern:
    if (!D.IsFirst)
      return {"extern", "", "", false};
    return IsAlwaysShared ? Linkage{"extern", "extern "}
                          : Linkage{"TEXMOD_EXTERN", "TEXMOD_EXTERN ", "TEXMOD_EXTERN_ARGS"};
  case TextureDecl::Plain:
    if (IsAlwaysShared)
      return {};
    if (!D.IsFirst)
      return {"TEXMOD_DEFINITION ", "", "TEXMOD_DEFINITION_ARGS", true, true};
    return IsLinked ? Linkage{"TEXMOD_PER_UNIT ", "TEXMOD_PER_UNIT "} : Linkage{"static ", "static "};
  case TextureDecl::Static:
    return {"", "static "};
  case TextureDecl::MemberDefinition:
    return {"", "", "", false};
  default:
    return {};
  }
}

void Rewrite::statement(ArrayRef<std::pair<int, Declaration>> Declarators) {
  const Declaration &Lead = Declarators.front().second;
  std::vector<int> All;
  SmallVector<std::string> Slots;
  bool IsLinked = false, IsAlwaysShared = false;
  for (const auto &[Id, D] : Declarators) {
    const Texture &Subject = Whole.Textures[Id];
    All.push_back(Id);
    IsLinked |= Subject.has(TextureDecl::Extern) || (Whole.Options.OneUnit && Whole.facts(0).IsRdc);
    // Without -rdc such a definition would shrink to a redeclaration, which has no place for arguments.
    if (any_of(Subject.Declarations,
               [](const Declaration &Other) {
                 return Other->Storage == TextureDecl::Plain && !Other.IsFirst && Other->HasArguments;
               }) &&
        !(IsAlwaysShared = Chosen.isShared(Id)))
      refuse(Id, D->Where.At,
             "has constructor arguments after an extern declaration; set its fields before the "
             "bind instead, or pass -rdc=true if it is built that way");
    if (!D->Owner.empty() && D->IsExported && Subject.Units.size() > 1)
      refuse(Id, D->Where.At,
             "is a static member that several units share on the host but not on the device; put "
             "its class in an unnamed namespace");
    if (Chosen.Routes[Id].IsSlot)
      Slots.push_back(slotName(D->Declarator, Chosen.Routes[Id].Suffix));
  }
  const Linkage Kind = linkageOf(Lead, IsLinked, IsAlwaysShared);
  auto Demand = [&](Span Where, std::string Text, Edit::Rank Order) {
    Wishes.add({{Where, Lead->Statement.Macro, Lead->Statement.Expansion}, Lead.Parse, std::move(Text), Order, All});
  };

  const Span Start = Lead->Statement.Text;
  const Outline &Text = Start.File->outline();
  bool HasKeyword = false;
  for (int Index = Text.at(Start.Begin); Text.Tokens[Index].Begin < Lead->Declarator.Text.Begin; ++Index) {
    if (Text.text(Index) == "__device__" || Text.text(Index) == "__constant__")
      Demand({Start.File, Text.Tokens[Index].Begin, Text.Tokens[Index + 1].Begin}, "", Edit::Token);
    if (Text.text(Index) == "extern" && Lead->Storage == TextureDecl::Extern) {
      HasKeyword = Text.Tokens[Index + 1].Class != RawToken::String;
      Demand(Text.span(Index), Kind.Specifier.str(), Edit::Token);
    }
  }
  if (Lead->Storage != TextureDecl::Extern)
    Demand(Start.before(), Kind.Specifier.str(), Edit::Specifier);
  else if (!HasKeyword)
    refuse(All.front(), Lead->Where.At, "is declared by `extern \"C\"` or by a macro; write a plain `extern`");

  std::string SlotLine;
  if (Lead->Storage == TextureDecl::MemberDeclaration) {
    const std::string Handle = handleType(*Lead.Is);
    for (auto [Index, Slot] : enumerate(Slots))
      SlotLine += "static __host__ __device__ " + Handle + " &" + Slot + "() { return texmod::memberSlot<" +
                  Lead->Owner + ", " + Handle + ", " + std::to_string(Lead->MemberIndex + Index) + ">; }" +
                  separator(Start);
  } else if (!Slots.empty() && Kind.HasSlot) {
    SlotLine = Kind.SlotSpecifier.str() + "__constant__ " + handleType(*Lead.Is) + " " + join(Slots, ", ") + ";";
    SlotLine = (Kind.SlotOnlyWithRdc ? "TEXMOD_IF_RDC(" + SlotLine + ")" : SlotLine) + separator(Start);
  }
  Demand(Start.before(), SlotLine, Edit::Statement);

  const bool Defines = Lead->Storage == TextureDecl::Extern ? !Kind.ArgumentsMacro.empty()
                                                            : Lead->Storage != TextureDecl::MemberDeclaration;
  for (const auto &[Id, D] : Declarators)
    if (Defines && !D->IsArray)
      initializer(Id, D, Kind.ArgumentsMacro);
}

void Rewrite::initializer(int Id, const Declaration &D, StringRef Wrapper) {
  const Route &Way = Chosen.Routes[Id];
  const Outline &Text = D->Declarator.Text.File->outline();
  const int Next = Text.next(Text.at(D->Declarator.Text.End - 1));
  const bool HasList = Text.text(Next) == "(" || Text.text(Next) == "{";
  const bool CopiesNumber = Text.text(Next) == "=" && Text.Tokens[Next + 1].Class == RawToken::Literal &&
                            is_contained({";", ","}, Text.text(Next + 2));
  if (Way.IsSlot && D->HasArguments && !HasList && !CopiesNumber)
    return refuse(Id, D->Where.At,
                  "needs a slot, which must be its first constructor argument; write the "
                  "arguments in parentheses right after its name");
  if (Way.IsSlot && D->Declarator.Shape == NameSite::Opaque && Way.Suffix != "_slot")
    return refuse(Id, D->Where.At, "needs a slot, but the slot's name is taken; rename '" + D->Name + "_slot'");

  Site Where = after(D->Declarator);
  std::string Argument = slotName(D->Declarator, Way.Suffix) + (D->Owner.empty() ? "" : "()");
  if (HasList) {
    Where.Text = Text.span(Next).after();
    Argument += D->HasArguments ? ", " : "";
  } else if (CopiesNumber && Way.IsSlot) {
    Where.Text.End = Text.Tokens[Next + 1].End;
    Argument = "(" + Argument + ", " + Text.text(Next + 1).str() + ")";
  } else if (!D->Owner.empty()) {
    Argument = "{" + Argument + "}";
  } else {
    Argument = (Wrapper.empty() ? "(" : " " + Wrapper.str() + "(") + Argument + ")";
  }
  Wishes.add({Where, D.Parse, Way.IsSlot ? Argument : "", Edit::Closing, {Id}});
}

} // namespace texmod
