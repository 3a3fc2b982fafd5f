// The part of HiddenText that finds what is reached by its symbol: from strings, inline PTX and lone prototypes.
#include "migrations/textures/plan/HiddenText.h"
#include "source/LegacyNames.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod {

/// Whether Token is the name in a prototype, in a file that does not define that function.
static bool isForeignPrototype(Word Token) {
  auto Ends = [&](int Name, StringRef Mark) {
    const Outline &Text = *Token.Text;
    return Text.text(Text.next(Name)) == "(" && Word{&Text, Name}.isDeclarator() &&
           Text.text(Text.next(Text.closer(Text.next(Name)))) == Mark;
  };
  return Ends(Token.Index, ";") &&
         none_of(Token.Text->mentions(Token.spelling()), [&](int Other) { return Ends(Other, "{"); });
}

/// Whether Text holds Name as a word, or as nvcc mangles it.
static bool namesSymbol(StringRef Text, StringRef Name) {
  return Regex(("(^|[^A-Za-z0-9_%.]|\\\\[nt]|[0-9]" + Twine(Name.size() % 10) + "|[LN]" + Twine(Name.size()) + ")" +
                Name + "([^A-DF-Za-z0-9_.]|$)")
                   .str())
      .match(Text);
}

void HiddenText::namesInString(Word Token, const std::set<int> &Units) {
  const Outline &Text = *Token.Text;
  StringRef Spelling = Token.spelling().trim('"');
  const int Callee = Text.callee(Token.Index);
  const bool IsAssembly = Text.text(Callee).contains("asm") || Text.text(Text.previous(Callee)).contains("asm");
  const bool IsLookUp = isLegacyFunction(Text.text(Callee)) || Text.text(Callee).starts_with("cuModuleGet");
  if (!IsLookUp && !(IsAssembly && Spelling.find_first_of("[,") != StringRef::npos))
    return;
  for (Texture &Subject : Whole.Textures) {
    if (!Spelling.contains(Subject.Name))
      continue;
    const bool IsInUnit = any_of(Subject.Units, [&](int Unit) { return Units.count(Unit); });
    const bool IsBoundByName = !Subject.HostUses.empty() || Subject.HasHiddenHostUse;
    if (IsLookUp && Spelling == Subject.Name && (IsInUnit || !IsBoundByName))
      Whole.refuse(Subject, Token.place(),
                   "is looked up by a string, which no texture object can answer; pass its "
                   "address to the runtime, or a CUtexObject to the kernel");
    else if (IsAssembly && IsInUnit && namesSymbol(Spelling, Subject.Name))
      Whole.refuse(Subject, Token.place(),
                   "is named in inline PTX; replace the assembly with a fetch function "
                   "such as tex1Dfetch, then run again");
  }
}

void HiddenText::findSymbols() {
  StringMap<std::vector<Function *>> Exported;
  for (Function &Each : Whole.Functions)
    if (Each.first().Runs != FunctionDecl::Host && !Each.first().LinkName.empty() && !Each.first().IsMethod)
      Exported[Each.first().Name].push_back(&Each);

  for (const auto &Entry : Whole.UnitsOf) {
    StringRef Bytes = Entry.first->bytes();
    if (none_of(ArrayRef<StringRef>{"__global__", "__device__", "asm", "cuModuleGet", "eReference"},
                [&](StringRef Part) { return Bytes.contains(Part); }))
      continue;
    const Outline &Text = Entry.first->outline();
    for (int Index = 0; Index < Text.size(); ++Index) {
      const Word Token{&Text, Index};
      const bool IsString = Token.token().Class == RawToken::String;
      if ((!IsString && !Text.isWord(Index)) || Token.token().InDirective || !Text.isLive(Index))
        continue;
      StringRef Spelling = Token.spelling().trim('"');
      if (auto Found = Exported.find(Spelling); Found != Exported.end())
        for (Function *Subject : Found->second)
          if (IsString ? Subject->first().IsExternC && Token.callee() == "cuModuleGetFunction"
                       : isHidden(Token) && isForeignPrototype(Token))
            Subject->Obstacle = {Token.place(), "is also known to code that was not parsed"};

      Whole.UsesDriverLookUp |= Spelling == "cuModuleGetTexRef" || Spelling == "cuModuleGetSurfRef";
      if (IsString)
        namesInString(Token, Entry.second);
    }
  }
}

} // namespace texmod
