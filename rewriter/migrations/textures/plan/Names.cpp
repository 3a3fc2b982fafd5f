// The part of Plan that names textures and their parameters.
#include "migrations/textures/plan/Plan.h"
#include "source/Paths.h"
#include "source/Word.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

/// The conditions under which the text at Where is compiled.
static Condition conditionOf(const Position &Where) {
  Condition All;
  for (Place At : concat<const Place>(ArrayRef(Where.At), Where.Includes))
    All = All && conditionAt(At);
  return All;
}

/// Whether every configuration that compiles Where has declared Subject, as the parse of Visible has.
static bool isAlwaysDeclared(const Texture &Subject, const Declaration &Visible, const Position &Where) {
  const Condition Compiled = conditionOf(Where) && Condition::defined("__CUDACC__") && Condition::defined("__NVCC__") &&
                             Condition::defined("__cplusplus");
  Condition Missing;
  std::set<Place> Counted;
  for (const Declaration &D : Subject.Declarations)
    if (D.Unit == Visible.Unit && (D->Where.At.File != Where.At.File || D->Where.At.Offset <= Where.At.Offset) &&
        Counted.insert(D->Where.At).second)
      Missing = Missing && !conditionOf(D->Where);
  // A configuration that lacks the texture cannot compile a plain `tex2D(tex, x, y)` either.
  return implies(Compiled, !Missing) || any_of(Subject.Uses, [&](const From<Use> &U) {
           return U.Parse == Visible.Parse && U->IsFetched && !U->InMacro && implies(Compiled, conditionOf(U->Where));
         });
}

/// Whether some unit compiles the text at At, but has neither Subject nor the header that declares it.
static bool isReadWithout(const Program &Whole, Place At, const Texture &Subject, const SourceFile *Header) {
  const Condition Around = conditionAt(At);
  const bool IsForNvcc = asksAbout(Around, "CUDACC") || asksAbout(Around, "NVCC");
  return any_of(Whole.Read.readersOf(At.File), [&](UnitId Id) {
    const Unit &Other = Whole.Units[Id];
    return Other.Role != Unit::Excluded && !Subject.Units.count(Id) && !Other.Files.count(Header) &&
           (!IsForNvcc || Other.IsCuda);
  });
}

std::string Plan::spelling(TextureId Id, From<FunctionDecl> Inside, const Position &Where) const {
  const Texture &Subject = Whole.Textures[Id];
  const auto Found = find_if(Subject.Declarations, [&](const Declaration &D) {
    return D.Parse == Inside.Parse && int(D.Local.index()) < Where.Visible;
  });
  if (Found == Subject.Declarations.end() || !isAlwaysDeclared(Subject, *Found, Where) ||
      isReadWithout(Whole, Where.At, Subject, (*Found)->Where.At.File))
    return "";
  const TextureDecl &D = **Found;
  // Whatever the name means in one configuration of this function, the text must serve in all.
  auto IsNearest = [&](const Declaration &Each) { return Each->NameIsUnique || Each.Unit != Found->Unit; };
  auto HidesIt = [&](From<FunctionDecl> Each) { return Each->OtherNames.count(D.Name) != 0; };
  const bool IsInScope = StringRef(Inside->Scope).starts_with(D.Scope);
  const bool IsBeside = Inside->Scope == D.Scope && !Inside->IsMethod;
  if (IsInScope && (IsBeside || all_of(Subject.Declarations, IsNearest)) &&
      none_of(Whole.Functions[Whole.function(Inside)].Declarations, HidesIt))
    return D.Name;
  if (D.Scope.size() > Inside->Scope.size() && StringRef(D.Scope).starts_with(Inside->Scope))
    return D.Scope.substr(Inside->Scope.size()) + D.Name;
  return "::" + D.Scope + D.Name;
}

std::string Plan::launchSpelling(TextureId Subject, From<Call> C) const {
  // The launch compiles only where the kernel is declared, so the kernel's conditions hold there too.
  const Facts &Found = Whole.facts(C.Parse);
  const Position &Kernel = Found.Functions[Found.Functions[C->Callee].First].Where;
  Position Where = C->Where;
  append_range(Where.Includes, Kernel.Includes);
  Where.Includes.push_back(Kernel.At);
  return spelling(Subject, Whole.around(C), Where);
}

bool Plan::isTaken(TextureId Subject, const std::string &Name) const {
  return any_of(Whole.Textures[Subject].Units, [&](UnitId Each) {
    return any_of(Whole.Units[Each].Files, [&](const SourceFile *File) { return !File->mentions(Name).empty(); });
  });
}

void Plan::nameSlots() {
  // `#define FETCH(name) tex1Dfetch(name##Tex, 0)` gets one suffix for all the textures that it pastes.
  IntEqClasses Classes(Routes.size());
  std::map<Span, TextureId> Pasted;
  for (auto [Id, Subject] : Whole.Textures.entries())
    for (const From<Use> &U : Subject.Uses)
      for (const NameSite &Name : U->Names)
        if (Name.Text.text().contains("##"))
          Classes.join(Pasted.emplace(Name.Text, Id).first->second.index(), Id.index());
  std::map<unsigned, std::vector<TextureId>> Groups;
  for (TextureId Id : Routes.ids())
    Groups[Classes.findLeader(Id.index())].push_back(Id);

  for (ArrayRef<TextureId> Group : make_second_range(Groups)) {
    std::string Suffix = "_slot";
    for (int Count = 2; any_of(Group, [&](TextureId Id) { return isTaken(Id, Whole.Textures[Id].Name + Suffix); });
         ++Count)
      Suffix = "_slot" + std::to_string(Count);
    for (TextureId Id : Group)
      Routes[Id].Suffix = Suffix;
  }
}

/// Goes by the flags of a texture's units, and by the build files beside and above them.
void Plan::findShadowBans() {
  auto Bans = [](StringRef Flags) { return Flags.contains("-Wshadow") && Flags.contains("-Werror"); };
  std::vector<StringRef> Folders;
  for (const SourceFile *Script : Whole.Scripts)
    if (Bans(Script->bytes()))
      Folders.push_back(sys::path::parent_path(Script->path()));
  for (auto [Id, Subject] : Whole.Textures.entries())
    Routes[Id].MayBeShadowed = none_of(Subject.Units, [&](UnitId Each) {
      const Unit &Home = Whole.Units[Each];
      return Bans(Home.Warnings) ||
             any_of(Folders, [&](StringRef Folder) { return isUnder(Home.Main->path(), Folder); });
    });
}

void Plan::nameParameters(FunctionId Id) {
  StringMap<int> Namesakes;
  for (const Parameter &Each : Parameters[Id])
    ++Namesakes[Whole.Textures[Each.Texture].Name];
  for (Parameter &Each : Parameters[Id]) {
    const Texture &Subject = Whole.Textures[Each.Texture];
    // Under the texture's own name, a parameter serves the function's uses and macros as they stand.
    Each.Name = Subject.Name;
    const bool IsUnique = all_of(Subject.Declarations, [](const Declaration &D) { return D->NameIsUnique; });
    auto WouldHideOther = [&](From<FunctionDecl> D) {
      return D->OtherNames.count(Subject.Name) ||
             (!IsUnique && !StringRef(D->Scope).starts_with(Subject.first().Scope));
    };
    if (Routes[Each.Texture].MayBeShadowed && Namesakes[Subject.Name] == 1 &&
        none_of(Whole.Functions[Id].Declarations, WouldHideOther))
      continue;
    StringRef Scope = StringRef(Subject.first().Scope).rtrim(':');
    const std::string Stem =
        Scope.empty() ? Subject.Name + "_object" : Scope.substr(Scope.rfind(':') + 1).str() + "_" + Subject.Name;
    Each.Name = Stem;
    for (int Count = 2; isTaken(Each.Texture, Each.Name) || !Namesakes.try_emplace(Each.Name, 1).second; ++Count)
      Each.Name = Stem + std::to_string(Count);
  }
}

} // namespace texmod
