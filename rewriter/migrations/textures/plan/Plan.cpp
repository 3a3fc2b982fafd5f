#include "migrations/textures/plan/Plan.h"

using namespace llvm;

namespace texmod {

Plan::Plan(const Program &Whole) : Whole(Whole), Routes(Whole.Textures.size()), Siblings(Whole.Functions.size()) {
  nameSlots();
  findShadowBans();
  for (auto [Id, Subject] : Whole.Textures.entries()) {
    if (!isParameter(Whole.Rules.Leanest))
      stepDown(Id, Whole.Rules.Leanest, {Reason::SlotsRequested, Subject.first().Where.At});
    else if (Cause Why = parameterObstacle(Id))
      stepDown(Id, Route::Slot, std::move(Why));
    else if (Cause Why = objectObstacle(Id))
      stepDown(Id, Route::TypedHandle, std::move(Why));
  }
}

bool Plan::stepDown(TextureId Subject, Route Way, Cause Why) {
  assert(Why && Way != Route::Left && "a step has a reason, and only whole groups of units are left");
  if (Routes[Subject].Way >= Way)
    return false;
  if (!isSlot(Subject))
    Routes[Subject].WhySlot = Why;
  Routes[Subject].Way = Way;
  Routes[Subject].Why = std::move(Why);
  return true;
}

const std::string &Plan::parameterName(TextureId Subject, From<Context> Inside) const {
  const std::vector<Parameter> &List = Parameters[Whole.function(Inside.Parse, Inside->Function)];
  const auto Found = partition_point(List, [&](const Parameter &Each) { return Each.Texture < Subject; });
  assert(Found != List.end() && Found->Texture == Subject && "each function on the way to a read has the parameter");
  return Found->Name;
}

bool Plan::takesStream(TextureId Subject) const {
  if (Whole.Textures[Subject].first().IsArray)
    return true;
  return !isSlot(Subject) && Routes[Subject].IsRealigned && all_of(readers(Subject), [&](FunctionId Reader) {
    return all_of(Whole.Functions[Reader].Callers, [](const From<Call> &C) { return C->Stream.has_value(); });
  });
}

bool Plan::isShared(TextureId Subject) const {
  return Whole.Textures[Subject].has(TextureDecl::Extern) &&
         all_of(Whole.Textures[Subject].Declarations, [&](const Declaration &D) { return Whole.facts(D.Parse).IsRdc; });
}

std::vector<FunctionId> Plan::readers(TextureId Subject) const {
  std::vector<FunctionId> Found = Whole.readers(Subject);
  if (!isSlot(Subject))
    Whole.addCallers(Found, [&](FunctionId Reader) { return ArrayRef(Siblings[Reader]); });
  return Found;
}

void Plan::settle() {
  do {
    Parameters.assign(Whole.Functions.size(), {});
    for (TextureId Id : Routes.ids()) {
      if (isSlot(Id))
        continue;
      const std::vector<FunctionId> Readers = readers(Id);
      Cause Why;
      for (FunctionId Reader : Readers)
        Why = Why ? Why : readerObstacle(Id, Reader);
      if (Why)
        stepDown(Id, Route::Slot, std::move(Why));
      else
        for (FunctionId Reader : Readers)
          Parameters[Reader].push_back({Id, ""});
    }
  } while (checkOverloads());
  for (FunctionId Id : Parameters.ids())
    nameParameters(Id);
  for (TextureId Id : Routes.ids())
    Routes[Id].TakesStream = takesStream(Id);
  Delivered = planDeliveries(*this);
}

} // namespace texmod
