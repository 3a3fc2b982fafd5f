// Chooses each texture's route, and the parameters that each function gains.
#pragma once

#include "migrations/textures/plan/Program.h"

namespace texmod {

struct Route {
  bool IsSlot = false;
  Note Reason;              ///< What forced the slot; no place if the user asked for it.
  bool IsTyped = false;     ///< Its parameters are texmod::Handle, not cudaTextureObject_t.
  bool TakesStream = false; ///< Its launches hand it their stream, on which it then makes a copy.
  std::string Suffix;       ///< Turns its name into its slot's.
};

struct Parameter {
  int Texture = None;
  std::string Name;
};

class Plan {
public:
  explicit Plan(const Program &Whole);

  const Program &Whole;
  std::vector<Route> Routes;                      ///< As Whole.Textures.
  std::vector<std::vector<Parameter>> Parameters; ///< As Whole.Functions.

  /// For what only the edits can tell. Each returns whether it changed anything; then call settle().
  bool demote(int Texture, Note Reason);
  bool requireTyped(int Texture);
  /// Works out Parameters, and moves textures to slots until nothing stands in the way.
  void settle();

  const Parameter *parameter(int Function, int Texture) const;
  /// How code at Where, in the function declared by Inside, names Texture. Empty if it cannot.
  std::string spelling(int Texture, From<FunctionDecl> Inside, const Position &Where) const;
  /// The same for the launch C.
  std::string launchSpelling(int Texture, From<Call> C) const;
  /// The type of Texture's parameter in the declaration D. Empty if it cannot be named there.
  std::string parameterType(int Texture, From<FunctionDecl> D) const;
  /// The functions that read Texture, those that call them, and the twins of either.
  std::vector<int> readers(int Texture) const;
  /// Whether all of Texture's units are linked with -rdc and share it.
  bool isShared(int Texture) const;

private:
  Note textureObstacle(int Id) const;
  Note functionObstacle(int Id) const;
  Note callObstacle(int Texture, int Callee, From<Call> C) const;
  bool takesStream(int Texture) const;

  // Overloads.cpp. Each returns whether it changed the plan.
  bool checkOverloads();
  bool pairUp(int Id, int RivalId);
  bool keepApart(int Id, int RivalId);
  bool stopStaleCalls(int Id, int RivalId);

  // Names.cpp
  bool nameParameters(int Function);
  bool isTaken(int Texture, const std::string &Name) const;
  bool meansOther(From<FunctionDecl> Inside, const std::string &Name) const;

  /// For each function: those that a call of it could go to in another configuration. They gain the same parameters.
  std::vector<std::set<int>> Twins;
};

} // namespace texmod
