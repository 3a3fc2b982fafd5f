#include "migrations/textures/plan/Plan.h"

#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace texmod {

/// Whether File has a macro in place of a fetch function, which `tex2D<float>(` would not invoke.
static bool redefinesFetch(const SourceFile *File) {
  const Outline &Text = File->outline();
  return any_of(Text.Macros, [&](const MacroDefinition &Macro) { return isFetchFunction(Text.text(Macro.Name)); });
}

Plan::Plan(const Program &Whole) : Whole(Whole), Routes(Whole.Textures.size()), Twins(Whole.Functions.size()) {
  std::vector<bool> Redefines(Whole.Units.size());
  for (auto [Index, Each] : enumerate(Whole.Units))
    Redefines[Index] = !Each.Parses.empty() && any_of(Each.Files, redefinesFetch);
  for (auto [Id, Subject] : enumerate(Whole.Textures)) {
    Route &Way = Routes[Id];
    Way.Suffix = "_slot";
    for (int Count = 2; isTaken(int(Id), Subject.Name + Way.Suffix); ++Count)
      Way.Suffix = "_slot" + std::to_string(Count);
    Way.IsTyped = !Subject.isSpelledOut() || !Subject.HiddenUses.empty() ||
                  any_of(Subject.Units, [&](int Unit) -> bool { return Redefines[Unit]; }) ||
                  any_of(Subject.Uses, [](const From<Use> &U) { return !U->IsFetched; });
    if (Whole.Options.ForceSlots)
      demote(int(Id), {});
    else if (Note Why = textureObstacle(int(Id)); Why.At)
      demote(int(Id), std::move(Why));
  }
  settle();
}

bool Plan::demote(int Texture, Note Reason) {
  if (Routes[Texture].IsSlot)
    return false;
  Routes[Texture].IsSlot = true;
  Routes[Texture].Reason = std::move(Reason);
  return true;
}

bool Plan::requireTyped(int Texture) { return !std::exchange(Routes[Texture].IsTyped, true); }

const Parameter *Plan::parameter(int Function, int Texture) const {
  const std::vector<Parameter> &List = Parameters[Function];
  auto Found = partition_point(List, [&](const Parameter &Each) { return Each.Texture < Texture; });
  return Found != List.end() && Found->Texture == Texture ? &*Found : nullptr;
}

bool Plan::takesStream(int Texture) const {
  const auto &Subject = Whole.Textures[Texture];
  if (Subject.first().IsArray)
    return true;
  return !Routes[Texture].IsSlot && any_of(Subject.Declarations, [&](const Declaration &D) {
    return Whole.Options.Realigned.count(D->Where.At);
  }) && all_of(readers(Texture), [&](int Reader) {
    return all_of(Whole.Functions[Reader].Callers, [](const From<Call> &C) { return C->Stream.has_value(); });
  });
}

bool Plan::isShared(int Texture) const {
  return Whole.Textures[Texture].has(TextureDecl::Extern) &&
         all_of(Whole.Textures[Texture].Declarations,
                [&](const Declaration &D) { return D.isUnseen() || Whole.facts(D.Parse).IsRdc; });
}

std::vector<int> Plan::readers(int Texture) const {
  std::set<int> Found;
  std::vector<int> Order;
  auto Add = [&](int Function) {
    if (Function != None && Whole.Functions[Function].first().Runs != FunctionDecl::Host &&
        Found.insert(Function).second)
      Order.push_back(Function);
  };
  for (const From<Use> &U : Whole.Textures[Texture].Uses)
    Add(Whole.function(U.Parse, U->Function));
  for (const HiddenUse &U : Whole.Textures[Texture].HiddenUses)
    for_each(U.Functions, Add);
  for (size_t Next = 0; Next < Order.size(); ++Next) { // NOLINT(modernize-loop-convert): it grows.
    for (const From<Call> &C : Whole.Functions[Order[Next]].Callers)
      Add(Whole.function(C.Parse, C->Function));
    if (!Routes[Texture].IsSlot)
      for_each(Twins[Order[Next]], Add);
  }
  return Order;
}

Note Plan::textureObstacle(int Id) const {
  const Texture &Subject = Whole.Textures[Id];
  if (Subject.NeedsSlot.At)
    return Subject.NeedsSlot;
  for (const Declaration &D : Subject.Declarations) {
    if (!D->Owner.empty())
      return {D->Where.At, "it is a static member"};
    const bool IsOwn = D->Where.At.File == Whole.Units[D.Unit].Main;
    const bool IsLinked = D->Storage == TextureDecl::Extern || (D->IsExported && Whole.facts(0).IsRdc);
    if (Whole.Options.OneUnit && (!IsOwn || IsLinked))
      return {D->Where.At, "other units may see it"};
  }
  for (const From<Use> &U : Subject.Uses) {
    if (!U->Obstacle.empty())
      return {U->Where.At, "it is read " + U->Obstacle};
    if (const FunctionDecl &Reader = Whole.facts(U.Parse).Functions[U->Function]; Reader.Runs == FunctionDecl::Host)
      return {U->Where.At, "it is read in '" + Reader.Name + "', which is not marked __device__"};
  }
  return {};
}

Note Plan::functionObstacle(int Id) const {
  const Function &Subject = Whole.Functions[Id];
  if (Subject.Obstacle.At)
    return Subject.Obstacle;
  for (const From<FunctionDecl> &D : Subject.Declarations) {
    const bool InHeader = D->Where.At.File != Whole.facts(D.Parse).Main;
    if (!D->Obstacle.empty())
      return {D->Where.At, D->Obstacle};
    if (!D->Paren)
      return {D->Where.At, "has a parameter list that macros put together"};
    if (InHeader && Whole.Options.OneUnit)
      return {D->Where.At, "may be called by other units"};
    const bool IsInterface = D->IsExternC || (InHeader && !D->IsDefinition && !D->LinkName.empty() && !D->IsMethod);
    if (IsInterface && Subject.Callers.empty())
      return {D->Where.At, "has no caller in the given files, so it may have one elsewhere"};
  }
  for (const From<Call> &C : Subject.Callers) {
    if (!C->Escape.empty())
      return {C->Where.At, C->Escape};
    if (!C->Obstacle.empty())
      return {C->Where.At, "is called " + C->Obstacle};
    if (!C->Paren)
      return {C->Where.At, "is called by a library's macro"};
    const FunctionDecl::Space Caller = Whole.facts(C.Parse).Functions[C->Function].Runs;
    if (!C->IsLaunch && Caller == FunctionDecl::Host)
      return {C->Where.At, "is called from host code too"};
    if (C->IsLaunch && Caller == FunctionDecl::HostDevice)
      return {C->Where.At, "is launched from a __host__ __device__ function"};
  }
  return {};
}

/// Whether an OpenMP directive before At, in the same function, wants every variable listed.
static bool mustListVariables(Place At) {
  if (!At.File->bytes().contains("omp"))
    return false;
  const Outline &Text = At.File->outline();
  const int End = Text.at(At.Offset), Around = Text.functionAround(End);
  return Around != None && any_of(seq(Text.Scopes[Around].Open, End), [&](int Index) {
           return Text.Tokens[Index].InDirective && Text.text(Index) == "default" && Text.text(Index + 2) != "shared";
         });
}

Note Plan::callObstacle(int Texture, int Callee, From<Call> C) const {
  const Function &Subject = Whole.Functions[Callee];
  const FunctionDecl &Caller = Whole.facts(C.Parse).Functions[C->Function];
  if (!Subject.DefinedIn.count(Whole.Parses[C.Parse].Unit) && !isShared(Texture))
    return {C->Where.At,
            "is called from a unit other than the one that holds the " + std::string(Whole.Textures[Texture].noun())};
  // Arguments are evaluated in no fixed order, so the object could be taken before that bind.
  auto IsElsewhere = [&](const From<HostUse> &U) { return Whole.Parses[U.Parse].Unit != Whole.Parses[C.Parse].Unit; };
  if (C->Binds == Binding::Here ||
      (C->Binds == Binding::Elsewhere && Whole.Textures[Texture].has(TextureDecl::Extern) &&
       any_of(Whole.Textures[Texture].HostUses, IsElsewhere)))
    return {C->Where.At, "is launched with an argument that may bind a texture"};
  if (C->IsLaunch && mustListVariables(C->Where.At))
    return {C->Where.At, "is launched under an OpenMP directive that would have to list the texture as shared"};
  if (Whole.Textures[Texture].first().IsArray && !C->Stream)
    return {C->Where.At, "is launched on a stream whose expression cannot be repeated"};
  if (Caller.Runs == FunctionDecl::Host && launchSpelling(Texture, C).empty())
    return {C->Where.At, "is launched where the " + std::string(Whole.Textures[Texture].noun()) +
                             " is not declared, or not in every configuration"};
  return {};
}

void Plan::settle() {
  std::map<int, Note> Obstacles;
  for (bool Changed = true; Changed;) {
    Parameters.assign(Whole.Functions.size(), {});
    for (int Id = 0; Id < int(Routes.size()); ++Id) {
      if (Routes[Id].IsSlot)
        continue;
      const std::vector<int> Readers = readers(Id);
      for (int Reader : Readers) {
        auto [Known, IsNew] = Obstacles.try_emplace(Reader);
        if (IsNew)
          Known->second = functionObstacle(Reader);
        Note Why = Known->second;
        for (const From<Call> &C : Whole.Functions[Reader].Callers)
          if (!Why.At)
            Why = callObstacle(Id, Reader, C);
        for (const From<FunctionDecl> &D : Whole.Functions[Reader].Declarations)
          if (!Why.At && parameterType(Id, D).empty())
            Why = {D->Where.At, "is declared where the type of the handle cannot be named"};
        if (Why.At && demote(Id, {Why.At, "'" + Whole.Functions[Reader].first().Name + "' " + Why.Message}))
          break;
      }
      for (const From<HostUse> &U : Whole.Textures[Id].HostUses)
        if (U->Function != None && Whole.facts(U.Parse).Functions[U->Function].Runs != FunctionDecl::Host)
          demote(Id, {U->At, U->Does == HostUse::Aliased ? "a using-declaration in device code names it"
                                                         : "a __host__ __device__ function uses it on the host"});
      if (!Routes[Id].IsSlot)
        for (int Reader : Readers)
          Parameters[Reader].push_back({Id, ""});
    }
    Changed = checkOverloads();
    for (int Id = 0; Id < int(Parameters.size()); ++Id)
      Changed |= nameParameters(Id);
  }
  for (auto [Id, Way] : enumerate(Routes))
    Way.TakesStream = takesStream(int(Id));
}

} // namespace texmod
