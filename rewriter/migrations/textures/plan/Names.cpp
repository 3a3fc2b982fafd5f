// The part of Plan that names textures, their types and their parameters.
#include "migrations/textures/plan/Plan.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

/// Calls Visit for each arm of an #if, other than include guards, around At.
static void forEachArm(Place At, function_ref<void(const Outline &, int)> Visit) {
  const Outline &Text = At.File->outline();
  for (int Arm = Text.branchAt(At.Offset); Arm != None; Arm = Text.Branches[Arm].Parent)
    if (!Text.Branches[Arm].IsGuard)
      Visit(Text, Arm);
}

static SmallVector<StringRef, 4> conjuncts(StringRef Condition) {
  SmallVector<StringRef, 4> Parts;
  if (Condition.contains("||"))
    return {Condition};
  Condition.split(Parts, "&&", -1, false);
  return Parts;
}

/// Whether some arm of the #if is always taken, and each declares Subject.
static bool everyArmDeclares(const Outline &Text, int Arm, const Texture &Subject) {
  bool HasElse = false;
  for (const Branch &Other : Text.Branches) {
    if (Other.Group != Text.Branches[Arm].Group)
      continue;
    HasElse |= Other.IsElse;
    const Span Body{&Text.File, Other.Begin, Other.End};
    if (!Other.IsDead &&
        none_of(Subject.Declarations, [&](const Declaration &D) { return Body.contains(D->Where.At); }))
      return false;
  }
  return HasElse;
}

/// Whether Declared is compiled in every configuration that compiles Where.
static bool isAlwaysDeclared(const Texture &Subject, const Position &Declared, const Position &Where) {
  std::set<StringRef> Holding = {"defined __CUDACC__", "defined __NVCC__", "defined __cplusplus"};
  for (Place At : concat<const Place>(ArrayRef(Where.At), Where.Includes))
    forEachArm(At, [&](const Outline &Text, int Arm) {
      for (StringRef Part : conjuncts(Text.Branches[Arm].Condition))
        Holding.insert(Part);
    });
  bool Always = true;
  for (Place At : concat<const Place>(ArrayRef(Declared.At), Declared.Includes))
    forEachArm(At, [&](const Outline &Text, int Arm) {
      Always &= all_of(conjuncts(Text.Branches[Arm].Condition), [&](StringRef Part) { return Holding.count(Part); }) ||
                everyArmDeclares(Text, Arm, Subject);
    });
  return Always;
}

/// Whether some unit compiles the text at At, but has neither Subject nor the header that declares it.
static bool isReadWithout(const Program &Whole, Place At, const Texture &Subject, const SourceFile *Header) {
  bool IsForNvcc = false;
  forEachArm(At, [&](const Outline &Text, int Arm) {
    StringRef Condition = Text.Branches[Arm].Condition;
    IsForNvcc |= Condition.contains("CUDACC") || Condition.contains("NVCC");
  });
  const auto Readers = Whole.UnitsOf.find(At.File);
  return Readers != Whole.UnitsOf.end() && any_of(Readers->second, [&](int Id) {
           const Unit &Other = Whole.Units[Id];
           return Other.Is != Unit::Excluded && !Subject.Units.count(Id) && !Other.Files.count(Header) &&
                  (!IsForNvcc || StringRef(Other.Main->path()).ends_with(".cu"));
         });
}

bool Plan::meansOther(From<FunctionDecl> Inside, const std::string &Name) const {
  return Inside->OtherNames.count(Name) ||
         Whole.Functions[Whole.function(Inside.Parse, Inside->First)].HiddenNames.count(Name);
}

std::string Plan::spelling(int Id, From<FunctionDecl> Inside, const Position &Where) const {
  const Texture &Subject = Whole.Textures[Id];
  const TextureDecl *All = Whole.facts(Inside.Parse).Textures.data();
  auto Found = find_if(Subject.Declarations, [&](const Declaration &D) {
    return D.Parse == Inside.Parse && D.Is - All < Where.Visible && isAlwaysDeclared(Subject, D->Where, Where);
  });
  if (Found == Subject.Declarations.end() || isReadWithout(Whole, Where.At, Subject, (*Found)->Where.At.File))
    return "";
  const TextureDecl &D = *Found->Is;
  const bool IsInScope = StringRef(Inside->Scope).starts_with(D.Scope);
  const bool IsNearest = D.NameIsUnique || (Inside->Scope == D.Scope && !Inside->IsMethod);
  if (IsInScope && IsNearest && !meansOther(Inside, D.Name))
    return D.Name;
  if (D.Scope.size() > Inside->Scope.size() && StringRef(D.Scope).starts_with(Inside->Scope))
    return D.Scope.substr(Inside->Scope.size()) + D.Name;
  return "::" + D.Scope + D.Name;
}

std::string Plan::launchSpelling(int Texture, From<Call> C) const {
  // The launch compiles only where the kernel is declared, so the kernel's conditions hold there too.
  const Facts &Found = Whole.facts(C.Parse);
  const Position &Kernel = Found.Functions[Found.Functions[C->Callee].First].Where;
  Position Where = C->Where;
  append_range(Where.Includes, Kernel.Includes);
  Where.Includes.push_back(Kernel.At);
  return spelling(Texture, {&Found.Functions[C->Function], C.Parse}, Where);
}

std::string Plan::parameterType(int Id, From<FunctionDecl> D) const {
  const Texture &Subject = Whole.Textures[Id];
  const TextureDecl &First = Subject.first();
  if (!Routes[Id].IsTyped)
    return First.IsSurface ? "cudaSurfaceObject_t" : "cudaTextureObject_t";
  if (Subject.isSpelledOut()) {
    const Outline &Text = First.Type.File->outline();
    std::string Type = replacementType(Subject.noun(), true).str();
    for (int Index = Text.at(First.Type.Begin + First.Type.text().find('<')); Index <= Text.at(First.Type.End - 1);
         ++Index)
      Type += (Text.text(Index - 1) == "," || (Text.isWord(Index) && Text.isWord(Index - 1)) ? " " : "") +
              Text.text(Index).str();
    return Type;
  }
  // The type may differ between configurations, and the names in it may mean something else here.
  const std::string Name = spelling(Id, D, D->Where);
  const bool HasOneTypedef = Name == Subject.Name && !D->IsMethod && !First.IsArray &&
                             all_of(Subject.Declarations, [&](const Declaration &Other) {
                               return Other->Type && !Other->Statement.Macro && Other->Type.text() == First.Type.text();
                             });
  if (HasOneTypedef && D->Scope == First.Scope && Whole.facts(D.Parse).TypeNames.count(First.Type.text().str()))
    return First.Type.text().str() + "::Handle";
  return Name.empty() ? "" : "decltype(" + Name + ")::Handle";
}

bool Plan::isTaken(int Texture, const std::string &Name) const {
  return any_of(Whole.Textures[Texture].Units, [&](int Unit) {
    return any_of(Whole.Units[Unit].Files,
                  [&](const SourceFile *File) { return !File->outline().mentions(Name).empty(); });
  });
}

bool Plan::nameParameters(int Function) {
  StringMap<int> Namesakes;
  for (const Parameter &Each : Parameters[Function])
    ++Namesakes[Whole.Textures[Each.Texture].Name];
  bool Changed = false;
  for (Parameter &Each : Parameters[Function]) {
    const Texture &Subject = Whole.Textures[Each.Texture];
    // Under the texture's own name, a parameter serves the function's uses and macros as they stand.
    Each.Name = Subject.Name;
    if (Namesakes[Subject.Name] == 1 && none_of(Whole.Functions[Function].Declarations,
                                                [&](From<FunctionDecl> D) { return meansOther(D, Subject.Name); }))
      continue;
    StringRef Scope = StringRef(Subject.first().Scope).rtrim(':');
    const std::string Stem =
        Scope.empty() ? Subject.Name + "_object" : Scope.substr(Scope.rfind(':') + 1).str() + "_" + Subject.Name;
    Each.Name = Stem;
    for (int Count = 2; isTaken(Each.Texture, Each.Name) || !Namesakes.try_emplace(Each.Name, 1).second; ++Count)
      Each.Name = Stem + std::to_string(Count);
    if (any_of(Subject.HiddenUses, [&](const HiddenUse &U) { return is_contained(U.Functions, Function); }))
      Changed |= demote(Each.Texture, {Whole.Functions[Function].first().Where.At,
                                       "its name means two things in a function that was not parsed whole"});
  }
  return Changed;
}

} // namespace texmod
