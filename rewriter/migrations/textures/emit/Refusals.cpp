#include "migrations/textures/emit/Refusals.h"

#include "edit/ShimInclude.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace texmod {

/// The units that may have an instance of a kernel template in common with another.
static std::set<int> unitsSharing(const Program &Whole, const Function &Kernel) {
  const bool AreKnown = all_of(Kernel.Callers, [](const From<Call> &C) { return C->Instance != 0; });
  std::map<StringRef, std::set<int>> UnitsOf;
  for (const From<FunctionDecl> &D : Kernel.Declarations) {
    if (!AreKnown)
      UnitsOf[""].insert(Whole.Parses[D.Parse].Unit);
    for (const std::string &Instance : D->Instances)
      UnitsOf[Instance].insert(Whole.Parses[D.Parse].Unit);
  }
  std::set<int> Sharing;
  for (const auto &[Instance, Units] : UnitsOf)
    if (Units.size() > 1)
      Sharing.insert(Units.begin(), Units.end());
  return Sharing;
}

/// With CUDA 11, the linker kept one copy of a kernel template that several units launch, and so of the texture that it
/// reads. Each launch now passes its own unit's. Tells where that could be another than the one that was bound.
static Note mergedBind(const Plan &Chosen, int Id) {
  const Program &Whole = Chosen.Whole;
  const Texture &Subject = Whole.Textures[Id];
  if (Subject.Units.size() < 2 || Chosen.isShared(Id))
    return {};
  auto IsMerged = [&](int Parse, int Function) {
    return Function != None && Whole.facts(Parse).Functions[Function].IsMerged;
  };
  std::set<int> Launching;
  bool HasDirect = false;     // A launch stands in a function that the linker does not merge.
  std::map<int, Place> Joint; // By unit, such a launch, if the linker may run another unit's kernel for it.
  for (int Reader : Chosen.readers(Id)) {
    const Function &Kernel = Whole.Functions[Reader];
    if (!Kernel.first().IsMerged)
      continue;
    const std::set<int> Sharing = unitsSharing(Whole, Kernel);
    for (const From<Call> &C : Kernel.Callers)
      if (const int Unit = Whole.Parses[C.Parse].Unit; C->IsLaunch) {
        Launching.insert(Whole.Units[Unit].hasMain() ? None : Unit); // Two that have main() are never linked together.
        if (IsMerged(C.Parse, C->Function))
          continue;
        HasDirect = true;
        if (Sharing.count(Unit))
          Joint.emplace(Unit, C->Where.At);
      }
  }
  if (Launching.size() < 2 || !HasDirect)
    return {};
  std::map<Place, std::set<int>> MergedIn;
  std::set<int> Binding;
  for (const From<HostUse> &U : Subject.HostUses)
    if (U->Does == HostUse::Api || U->Does == HostUse::Escapes) {
      Binding.insert(Whole.Parses[U.Parse].Unit);
      if (IsMerged(U.Parse, U->Function))
        MergedIn[U->At].insert(Whole.Parses[U.Parse].Unit);
    }
  for (const auto &[At, Units] : MergedIn)
    if (Units.size() > 1)
      return {At, "has a copy in each unit, but the linker keeps this function once, so it would bind only one of "
                  "them; make the function static"};
  for (const auto &[Unit, At] : Joint)
    if (!Binding.empty() && !Binding.count(Unit) && !Subject.HasHiddenHostUse)
      return {At,
              "has a copy in each unit, and this launch would read one that is not bound; bind it in this unit too"};
  return {};
}

void refuseUnreachable(const Plan &Chosen, Program &Whole) {
  for (auto [Id, Subject] : enumerate(Whole.Textures)) {
    if (const Note Why = mergedBind(Chosen, int(Id)); Why.At)
      Whole.refuse(Subject, Why.At, Why.Message);
    if (!Subject.HostUses.empty() || Subject.HasHiddenHostUse)
      continue;
    for (int Reader : Chosen.readers(int(Id)))
      if (const Function &Kernel = Whole.Functions[Reader]; Kernel.first().Runs == FunctionDecl::Kernel &&
                                                            Kernel.Callers.empty() &&
                                                            (Kernel.first().IsExternC || Whole.UsesDriverLookUp))
        Whole.refuse(Subject, Kernel.first().Where.At,
                     "is read by this kernel, which nothing here binds or launches, so it is probably loaded by "
                     "name; give the kernel a cudaTextureObject_t parameter");
  }
  for (const Program::Parse &Each : Whole.Parses)
    for (const HostUse &U : Each.Found->HostUses) {
      if (U.Does != HostUse::FieldEscapes)
        continue;
      auto IsSlot = [](const Route &Way) { return Way.IsSlot; };
      if (U.Texture == None ? any_of(Chosen.Routes, IsSlot) : IsSlot(Chosen.Routes[Each.TextureOf[U.Texture]]))
        Whole.Refusals[Each.Unit].push_back({U.At, "a write through a pointer or reference to this sampler field "
                                                   "would not reach the texture's slot; assign to the field itself"});
    }
}

void refuseClashingMacros(const std::map<const SourceFile *, std::vector<Edit>, ByPath> &Edits, Program &Whole) {
  std::map<const SourceFile *, StringSet<>> Written, Renamed;
  for (const auto &[File, List] : Edits)
    for (const Edit &Each : List)
      if (StringRef(Each.Text).starts_with("texmod::") && Each.Range.text().starts_with("cuda"))
        Renamed[File].insert(Each.Range.text());
  for (const auto &[File, List] : Edits)
    for (const Edit &Each : List)
      for (StringRef Lead : {"texmod::", ")::", "."})
        for (StringRef Rest = StringRef(Each.Text).split(Lead).second; !Rest.empty(); Rest = Rest.split(Lead).second)
          Written[File].insert(Rest.take_while(isAlnum));
  for (auto [Index, Each] : enumerate(Whole.Units)) {
    auto Holds = [&Files = Each.Files](std::map<const SourceFile *, StringSet<>> &Names, StringRef Name) {
      return any_of(Files, [&](const SourceFile *File) { return Names.count(File) && Names[File].contains(Name); });
    };
    for (const Facts &Found : Each.Parses)
      for (const std::string &Name : Found.FlagMacros)
        if (isShimWord(Name))
          Whole.Refusals[Index].push_back(
              {{Each.Main, 0}, "-D" + Name + " would change the text of the shim; rename that macro"});
    if (Each.Parses.empty() && none_of(Each.Files, [&](const SourceFile *File) { return Renamed.count(File); }))
      continue;
    for (const SourceFile *File : Each.Files)
      for (const MacroDefinition &Macro : File->outline().Macros) {
        const Outline &Text = File->outline();
        StringRef Name = Text.text(Macro.Name);
        const bool Replaces = isShimWord(Name) && Holds(Written, Name);
        if (Text.isLive(Macro.Name) &&
            (Replaces || (Name.starts_with("cuda") && Holds(Renamed, Name) && !isForHip(Text, Macro))))
          Whole.Refusals[Index].push_back(
              {Text.place(Macro.Name), "the macro '" + Name.str() + "' would " +
                                           (Replaces ? "replace a name in the migrated code; rename it"
                                                     : "miss the calls that go to the shim; rename it and its uses")});
      }
  }
}

} // namespace texmod
