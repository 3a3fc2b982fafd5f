#include "model/Facts.h"

using namespace llvm;

namespace texmod {

std::set<int> Facts::readers() const {
  std::map<int, std::vector<int>> Callers;
  for (const Call &C : Calls)
    if (C.Callee != None)
      Callers[Functions[C.Callee].First].push_back(C.Function);
  SmallVector<int> Pending;
  for (const Use &U : Uses)
    Pending.push_back(U.Function);
  std::set<int> Found;
  while (!Pending.empty())
    if (const int Index = Pending.pop_back_val(); Index != None && Found.insert(Index).second)
      append_range(Pending, Callers[Functions[Index].First]);
  return Found;
}

} // namespace texmod
