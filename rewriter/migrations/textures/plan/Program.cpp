#include "migrations/textures/plan/Program.h"

#include "migrations/textures/plan/HiddenText.h"

#include "llvm/ADT/STLExtras.h"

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

Program::Program(const std::vector<Unit> &Units, const PlanOptions &Options)
    : Units(Units), Options(Options), Refusals(Units.size()) {
  std::vector<Declaration> Declarations;
  for (auto [Index, Each] : enumerate(Units)) {
    Refusals[Index] = Each.Refusals;
    for (const SourceFile *File : Each.Files)
      UnitsOf[File].insert(int(Index));
    for (const Facts &Found : Each.Parses) {
      const int Id = int(Parses.size());
      Parses.push_back({&Found, int(Index), {}, {}});
      append_range(Refusals[Index], Found.Refusals);
      for (const auto &[File, Offsets] : Found.Seen) {
        std::vector<bool> &Merged = Seen[File];
        Merged.resize(Offsets.size());
        for (size_t Offset = 0; Offset < Offsets.size(); ++Offset)
          if (Offsets[Offset])
            Merged[Offset] = true;
      }
      for (const auto &[Name, Count] : Found.Expansions)
        Expansions[Name].emplace_back(Id, Count);
      for (auto [Local, D] : enumerate(Found.Textures))
        Declarations.push_back({{&D, Id}, int(Index), D.First == int(Local)});
    }
  }
  mergeFunctions();
  HiddenText Hidden(*this);
  Hidden.findDeclarations(Declarations);
  mergeTextures(std::move(Declarations));
  Hidden.findMentions();
}

bool Program::wasSeen(Place At) const {
  auto Found = Seen.find(At.File);
  return Found != Seen.end() && Found->second[At.Offset];
}

ArrayRef<std::pair<int, unsigned>> Program::expansions(Place Name) const {
  auto Found = Expansions.find(Name);
  return Found == Expansions.end() ? ArrayRef<std::pair<int, unsigned>>() : ArrayRef(Found->second);
}

void Program::refuse(const Texture &Subject, Place At, const Twine &Why) {
  Refusals[*Subject.Units.begin()].push_back(Subject.about(At, Why));
}

void Program::mergeTextures(std::vector<Declaration> All) {
  IntEqClasses Classes(All.size());
  Joiner<std::pair<Place, std::string>> ByPlace(Classes), ByUse(Classes);
  Joiner<std::pair<int, std::string>> ByUnit(Classes);
  std::map<std::string, std::vector<unsigned>> ByName;
  std::vector<unsigned> Start(Parses.size());
  for (unsigned Index = All.size(); Index-- > 0;)
    if (!All[Index].isUnseen())
      Start[All[Index].Parse] = Index;

  for (auto [Index, D] : enumerate(All)) {
    ByPlace.add({D->Where.At, D->Scope + D->Name}, Index);
    ByUnit.add({D.Unit, D->Scope + D->Name}, Index);
    ByName[D->Scope + D->Name].push_back(Index);
    if (!D.isUnseen())
      Classes.join(Index, Start[D.Parse] + D->First);
  }
  for (auto [Index, D] : enumerate(All))
    if (D->Storage == TextureDecl::Extern)
      for (unsigned Other : ByName[D->Scope + D->Name])
        if (All[Other]->IsExported &&
            (D->Arguments.empty() || All[Other]->Arguments.empty() || D->Arguments == All[Other]->Arguments))
          Classes.join(Index, Other);
  // Units that each declare a texture of one name for a header that they share.
  std::map<std::string, std::set<std::pair<const SourceFile *, unsigned>>> ReadIn;
  for (auto [Id, Each] : enumerate(Parses))
    for (const Use &U : Each.Found->Uses) {
      const TextureDecl &D = Each.Found->Textures[U.Texture];
      ByUse.add({U.Where.At, D.Scope + D.Name}, Start[Id] + U.Texture);
      ReadIn[D.Scope + D.Name].emplace(U.Where.At.File, Start[Id] + U.Texture);
    }
  // The same where one of them was not parsed.
  for (auto [Index, D] : enumerate(All))
    if (D.isUnseen())
      for (auto [File, Other] : ReadIn[D->Scope + D->Name])
        if (Units[D.Unit].Files.count(File))
          Classes.join(Index, Other);

  Classes.compress();
  Textures.resize(Classes.getNumClasses());
  for (auto [Index, D] : enumerate(All)) {
    Texture &Merged = Textures[Classes[Index]];
    Merged.Name = D->Name;
    Merged.Declarations.push_back(D);
    Merged.Units.insert(D.Unit);
    if (!D.isUnseen())
      Parses[D.Parse].TextureOf.push_back(int(Classes[Index]));
  }
  for (auto [Id, Each] : enumerate(Parses)) {
    for (const Use &U : Each.Found->Uses)
      Textures[Each.TextureOf[U.Texture]].Uses.push_back({&U, int(Id)});
    for (const HostUse &U : Each.Found->HostUses)
      if (U.Texture != None)
        Textures[Each.TextureOf[U.Texture]].HostUses.push_back({&U, int(Id)});
  }
}

void Program::mergeFunctions() {
  std::vector<From<FunctionDecl>> All;
  std::vector<unsigned> Start;
  for (auto [Id, Each] : enumerate(Parses)) {
    Start.push_back(All.size());
    for (const FunctionDecl &D : Each.Found->Functions)
      All.push_back({&D, int(Id)});
  }

  IntEqClasses Classes(All.size());
  Joiner<std::tuple<Place, std::string, Span>> ByPlace(Classes);
  Joiner<std::pair<int, unsigned>> ByCall(Classes);
  std::map<StringRef, std::vector<unsigned>> ByLinkName;
  std::set<unsigned> Defined;
  for (auto [Index, D] : enumerate(All)) {
    if (D->Runs == FunctionDecl::Host)
      continue;
    ByPlace.add({D->Where.At, D->Name, D->Paren.Text}, Index);
    Classes.join(Index, Start[D.Parse] + D->First);
    if (!D->LinkName.empty())
      ByLinkName[D->LinkName].push_back(Index);
    if (D->IsDefinition)
      Defined.insert(Start[D.Parse] + D->First);
  }
  // Two programs in one tree may each define a function of one name; only a mere prototype joins units.
  for (const auto &[Name, Same] : ByLinkName)
    if (any_of(Same, [&](unsigned Index) { return !Defined.count(Start[All[Index].Parse] + All[Index]->First); }))
      for (unsigned Index : Same)
        Classes.join(Same.front(), Index);
  for (auto [Id, Each] : enumerate(Parses))
    for (const Call &C : Each.Found->Calls)
      if (C.Callee != None)
        ByCall.add({int(Id), C.Instance}, Start[Id] + C.Callee);

  Classes.compress();
  Functions.resize(Classes.getNumClasses());
  for (auto [Index, D] : enumerate(All)) {
    Function &Merged = Functions[Classes[Index]];
    Merged.Declarations.push_back(D);
    if (D->IsDefinition)
      Merged.DefinedIn.insert(Parses[D.Parse].Unit);
    Parses[D.Parse].FunctionOf.push_back(int(Classes[Index]));
  }
  for (auto [Id, Each] : enumerate(Parses)) {
    std::set<unsigned> ReachHost;
    for (const Call &C : Each.Found->Calls)
      if (C.Callee == None)
        ReachHost.insert(C.Instance);
    for (const Call &C : Each.Found->Calls) {
      if (C.Callee == None)
        continue;
      Function &Callee = Functions[Each.FunctionOf[C.Callee]];
      Callee.Callers.push_back({&C, int(Id)});
      if (ReachHost.count(C.Instance))
        Callee.Obstacle = {C.Where.At, "shares a call with a host function"};
    }
  }
}

} // namespace texmod
