#include "migrations/textures/plan/Program.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace llvm;

namespace texmod {
namespace {

/// Joins the items that are given the same key.
template <class Key> class Joiner {
public:
  explicit Joiner(IntEqClasses &Classes) : Classes(Classes) {}
  void add(Key Shared, unsigned Item) { Classes.join(First.try_emplace(std::move(Shared), Item).first->second, Item); }

private:
  IntEqClasses &Classes;
  std::map<Key, unsigned> First;
};

} // namespace

bool Texture::has(TextureDecl::StorageKind Storage) const {
  return any_of(Declarations, [&](const Declaration &D) { return D->Storage == Storage; });
}

bool Texture::isSpelledOut() const {
  return all_of(Declarations,
                [&](const Declaration &D) { return !D->Fetched.empty() && D->Arguments == first().Arguments; });
}

Program::Program(const Evidence &Known, const Policy &Rules)
    : Units(Known.Units), Scripts(Known.Scripts), Read(Known.Read), Rules(Rules) {
  for (auto [Id, Each] : Units.entries()) {
    Refusals.add(Each.Refusals);
    for (const Facts &Found : Each.Parses) {
      Parses.add({&Found, Id});
      append_range(Refusals[Id], Found.Refusals);
    }
  }
  mergeFunctions();
  linkCalls();
  keepCandidates();
  mergeTextures();
}

std::vector<FunctionId> Program::readers(TextureId Subject) const {
  std::vector<FunctionId> Found;
  for (const From<Use> &U : Textures[Subject].Uses)
    Found.push_back(function(U.Parse, U->Function));
  addCallers(Found);
  return Found;
}

void Program::addCallers(std::vector<FunctionId> &Found, function_ref<ArrayRef<FunctionId>(FunctionId)> More) const {
  std::set<FunctionId> Known;
  auto Add = [&](FunctionId Next) {
    if (Next && Functions[Next].first().Runs != FunctionDecl::Host && Known.insert(Next).second)
      Found.push_back(Next);
  };
  for_each(std::exchange(Found, {}), Add);
  for (size_t Next = 0; Next < Found.size(); ++Next) { // NOLINT(modernize-loop-convert): it grows.
    for (const From<Call> &C : Functions[Found[Next]].Callers)
      Add(function(C.Parse, C->Function));
    if (More)
      for_each(More(Found[Next]), Add);
  }
}

void Program::mergeTextures() {
  std::vector<Declaration> All;
  Table<Facts, unsigned> Start;
  for (auto [Id, Each] : Parses.entries()) {
    Start.add(All.size());
    for (auto [Local, D] : Each.Found->Textures.entries())
      All.push_back({{&D, Id}, Each.Unit, Local});
  }

  IntEqClasses Classes(All.size());
  Joiner<std::pair<Place, std::string>> ByPlace(Classes), ByUse(Classes);
  Joiner<std::pair<UnitId, std::string>> ByUnit(Classes);
  std::map<std::string, std::vector<unsigned>> ByName;
  for (auto [Index, D] : enumerate(All)) {
    ByPlace.add({D->Where.At, D->Scope + D->Name}, Index);
    ByUnit.add({D.Unit, D->Scope + D->Name}, Index);
    ByName[D->Scope + D->Name].push_back(Index);
    Classes.join(Index, Start[D.Parse] + D->First.index());
  }
  for (auto [Index, D] : enumerate(All))
    if (D->Storage == TextureDecl::Extern)
      for (unsigned Other : ByName[D->Scope + D->Name])
        if (All[Other]->IsExported &&
            (D->Arguments.empty() || All[Other]->Arguments.empty() || D->Arguments == All[Other]->Arguments))
          Classes.join(Index, Other);
  // Units that each declare a texture of one name for a header that they share.
  for (auto [Id, Each] : Parses.entries())
    for (const Use &U : Each.Found->Uses) {
      const TextureDecl &D = Each.Found->Textures[U.Texture];
      ByUse.add({U.Where.At, D.Scope + D.Name}, Start[Id] + U.Texture.index());
    }

  Classes.compress();
  Textures.resize(Classes.getNumClasses());
  for (auto [Index, D] : enumerate(All)) {
    const TextureId Id(Classes[Index]);
    Textures[Id].Name = D->Name;
    Textures[Id].Declarations.push_back(D);
    Textures[Id].Units.insert(D.Unit);
    Parses[D.Parse].TextureOf.add(Id);
  }
  for (auto [Id, Each] : Parses.entries()) {
    for (const Use &U : Each.Found->Uses)
      Textures[Each.TextureOf[U.Texture]].Uses.push_back({&U, Id});
    for (const HostUse &U : Each.Found->HostUses)
      if (U.Texture)
        Textures[Each.TextureOf[U.Texture]].HostUses.push_back({&U, Id});
  }
}

void Program::mergeFunctions() {
  std::vector<From<FunctionDecl>> All;
  Table<Facts, unsigned> Start;
  for (auto [Id, Each] : Parses.entries()) {
    Start.add(All.size());
    for (const FunctionDecl &D : Each.Found->Functions)
      All.push_back({&D, Id});
  }
  auto FirstOf = [&](unsigned Index) { return Start[All[Index].Parse] + All[Index]->First.index(); };

  IntEqClasses Classes(All.size());
  Joiner<std::tuple<Place, StringRef, Span>> ByPlace(Classes), ByWrittenCall(Classes);
  Joiner<std::pair<ParseId, unsigned>> ByInstance(Classes);
  std::map<StringRef, std::vector<unsigned>> ByLinkName;
  std::set<unsigned> Defined;
  for (auto [Index, D] : enumerate(All)) {
    ByPlace.add({D->Where.At, D->Name, D->Paren.Text}, Index);
    if (D->Runs == FunctionDecl::Host)
      continue;
    Classes.join(Index, FirstOf(Index));
    if (!D->LinkName.empty())
      ByLinkName[D->LinkName].push_back(Index);
    if (D->IsDefinition)
      Defined.insert(FirstOf(Index));
  }
  // Two programs in one tree may each define a function of one name; only a mere prototype joins units.
  for (const auto &[Name, Same] : ByLinkName)
    if (any_of(Same, [&](unsigned Index) { return !Defined.count(FirstOf(Index)); }))
      for (unsigned Index : Same)
        Classes.join(Same.front(), Index);
  // One call is edited once, so all that it may reach takes the same arguments:
  //   #ifdef FAST __global__ void blur() {...} #else __global__ void blur() {...} #endif  ...  blur<<<1, 1>>>();
  for (auto [Id, Each] : Parses.entries())
    for (const Call &C : Each.Found->Calls)
      if (C.Callee) {
        ByInstance.add({Id, C.Instance}, Start[Id] + C.Callee.index());
        if (C.Paren && !C.Paren.Macro)
          ByWrittenCall.add({C.Where.At, Each.Found->Functions[C.Callee].Name, C.Paren.Text},
                            Start[Id] + C.Callee.index());
      }

  Classes.compress();
  Functions.resize(Classes.getNumClasses());
  for (auto [Index, D] : enumerate(All)) {
    const FunctionId Id(Classes[Index]);
    Functions[Id].Declarations.push_back(D);
    if (D->IsDefinition)
      Functions[Id].DefinedIn.insert(unitOf(D.Parse));
    Parses[D.Parse].FunctionOf.add(Id);
  }
}

// With -DVARIANT=fast, `KERNEL(VARIANT)<<<1, 1>>>()` goes to a function that nothing calls in any parse.
void Program::keepCandidates() {
  for (const Parse &Each : Parses)
    for (const Call &C : Each.Found->Calls)
      if (C.Escape && C.Escape.Why == Reason::ConfigurableCall)
        for (FunctionId Id : Each.FunctionOf)
          if (Function &Other = Functions[Id];
              Other.Callers.empty() && !Other.Obstacle && (Other.first().Runs == FunctionDecl::Kernel) == C.IsLaunch)
            Other.Obstacle = {Reason::ConfigurableCall, C.Where.At, {Other.first().Name}};
}

void Program::linkCalls() {
  for (auto [Id, Each] : Parses.entries()) {
    std::set<unsigned> ReachHost;
    for (const Call &C : Each.Found->Calls)
      if (!C.Callee)
        ReachHost.insert(C.Instance);
    for (const Call &C : Each.Found->Calls) {
      if (!C.Callee)
        continue;
      Function &Callee = Functions[Each.FunctionOf[C.Callee]];
      Callee.Callers.push_back({&C, Id});
      if (ReachHost.count(C.Instance))
        Callee.Obstacle = {Reason::SharesCallWithHost, C.Where.At, {Callee.first().Name}};
    }
  }
}

} // namespace texmod
