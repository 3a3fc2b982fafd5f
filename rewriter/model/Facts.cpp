#include "model/Facts.h"

using namespace llvm;

namespace texmod {

std::set<FunctionDeclId> Facts::readers() const {
  std::map<FunctionDeclId, std::vector<FunctionDeclId>> Callers;
  for (const Call &C : Calls)
    if (C.Callee)
      Callers[Functions[C.Callee].First].push_back(C.Function);
  SmallVector<FunctionDeclId> Pending;
  for (const Use &U : Uses)
    Pending.push_back(U.Function);
  std::set<FunctionDeclId> Found;
  while (!Pending.empty())
    if (const FunctionDeclId Next = Pending.pop_back_val();
        Next && Functions[Next].Runs != FunctionDecl::Host && Found.insert(Next).second)
      append_range(Pending, Callers[Functions[Next].First]);
  return Found;
}

bool Facts::reached(const SourceFile *File, int Arm) const {
  const auto Found = Text.Files.find(File);
  return Found != Text.Files.end() && (Arm == None || Found->second.Arms[Arm]);
}

} // namespace texmod
