#include "edits/Refusals.h"

#include "edits/ShimInclude.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace texmod {

/// A bind in an inline function or template that several units have, if several also launch a kernel template that
/// reads the texture. With CUDA 11 the linker also kept that kernel once, and so the two agreed.
static Place mergedBind(const Plan &Chosen, int Id) {
  const Program &Whole = Chosen.Whole;
  const Texture &Subject = Whole.Textures[Id];
  auto IsMerged = [&](int Parse, int Function) {
    return Function != None && Whole.facts(Parse).Functions[Function].IsMerged;
  };
  auto Bind = find_if(Subject.HostUses, [&](const From<HostUse> &U) {
    return U->Does == HostUse::Api && IsMerged(U.Parse, U->Function) &&
           any_of(Subject.HostUses, [&](const From<HostUse> &Other) {
             return Other->At == U->At && Whole.Parses[Other.Parse].Unit != Whole.Parses[U.Parse].Unit;
           });
  });
  if (Bind == Subject.HostUses.end() || Chosen.isShared(Id))
    return {};
  std::set<int> Launching;
  for (int Reader : Chosen.readers(Id))
    for (const From<Call> &C : Whole.Functions[Reader].Callers)
      if (const int Unit = Whole.Parses[C.Parse].Unit;
          C->IsLaunch && Whole.Functions[Reader].first().IsMerged && !IsMerged(C.Parse, C->Function))
        Launching.insert(Whole.Units[Unit].hasMain() ? None : Unit); // Two that have main() are never linked together.
  return Launching.size() > 1 ? (*Bind)->At : Place();
}

void refuseUnreachable(const Plan &Chosen, Program &Whole) {
  for (auto [Id, Subject] : enumerate(Whole.Textures)) {
    if (const Place At = mergedBind(Chosen, int(Id)))
      Whole.refuse(Subject, At,
                   "has a copy in each unit, but the linker keeps this function once, so it would bind only one of "
                   "them; make the function static");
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
  std::map<const SourceFile *, StringSet<>> Written;
  for (const auto &[File, List] : Edits)
    for (const Edit &Each : List)
      for (StringRef Lead : {"texmod::", ")::", "."})
        for (StringRef Rest = StringRef(Each.Text).split(Lead).second; !Rest.empty(); Rest = Rest.split(Lead).second)
          Written[File].insert(Rest.take_while(isAlnum));
  for (auto [Index, Each] : enumerate(Whole.Units)) {
    auto IsWritten = [&, &Files = Each.Files](StringRef Name) {
      return any_of(Files, [&](const SourceFile *File) { return Written.count(File) && Written[File].contains(Name); });
    };
    for (const Facts &Found : Each.Parses)
      for (const std::string &Name : Found.FlagMacros)
        if (isShimWord(Name))
          Whole.Refusals[Index].push_back(
              {{Each.Main, 0}, "-D" + Name + " would change the text of the shim; rename that macro"});
    if (Each.Parses.empty())
      continue;
    for (const SourceFile *File : Each.Files)
      for (const MacroDefinition &Macro : File->outline().Macros)
        if (StringRef Name = File->outline().text(Macro.Name);
            File->outline().isLive(Macro.Name) && isShimWord(Name) && IsWritten(Name))
          Whole.Refusals[Index].push_back(
              {File->outline().place(Macro.Name),
               "the macro '" + Name.str() + "' would replace a name in the migrated code; rename it"});
  }
}

} // namespace texmod
