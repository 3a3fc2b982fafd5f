// Chooses each texture's route, and the parameters that each function gains.
#pragma once

#include "migrations/textures/plan/Deliveries.h"

namespace texmod {

struct Routing {
  Route Way = Route::Object;
  Cause Why;                 ///< What ruled out the route before Way.
  Cause WhySlot;             ///< The same, but for a waiting slot what ruled out a parameter.
  bool IsRealigned = false;  ///< A repair wants its binds aligned, which works only if it takes a stream.
  bool TakesStream = false;  ///< Its launches hand it their stream, on which it then makes a copy.
  bool MayBeShadowed = true; ///< Its build lets a parameter have its name.
  std::string Suffix;        ///< Turns its name into its slot's.
};

struct Parameter {
  TextureId Texture;
  std::string Name;
};

/// Whether an OpenMP directive before At, in the same function, wants every variable listed: `default(none)`.
bool mustListVariables(Place At);

class Plan {
public:
  /// Gives each texture the leanest route that its own declarations and uses allow. Call settle() next.
  explicit Plan(const Program &Whole);

  const Program &Whole;
  Table<Texture, Routing> Routes;
  Table<Function, std::vector<Parameter>> Parameters; ///< Each list is in the order of the textures.
  Deliveries Delivered;

  /// Moves Subject down to Way, unless it is that far down already. Returns whether it moved; then call settle().
  bool stepDown(TextureId Subject, Route Way, Cause Why);
  /// Works out Parameters and Delivered, and moves textures down until nothing stands in the way.
  void settle();

  bool isSlot(TextureId Subject) const { return !isParameter(Routes[Subject].Way); }
  /// Whether Use, which is of the parse In, may be of a texture with a slot.
  bool mayReachSlot(const Program::Parse &In, const HostUse &Use) const {
    return Use.Texture ? isSlot(In.TextureOf[Use.Texture]) : hasSlots();
  }
  bool hasSlots() const {
    return any_of(Routes, [](const Routing &Each) { return !isParameter(Each.Way); });
  }
  /// The name of the parameter for Subject in the function around Inside, which must have one.
  const std::string &parameterName(TextureId Subject, From<Context> Inside) const;
  /// How code at Where, in the function declared by Inside, names Subject. Empty if it cannot.
  std::string spelling(TextureId Subject, From<FunctionDecl> Inside, const Position &Where) const;
  /// The same for the launch C.
  std::string launchSpelling(TextureId Subject, From<Call> C) const;
  /// As Program::readers() and, for a parameter, with their siblings too.
  std::vector<FunctionId> readers(TextureId Subject) const;
  /// Whether all the units of Subject are linked with -rdc and share it.
  bool isShared(TextureId Subject) const;
  /// What keeps Id from gaining any parameter; empty if nothing does.
  Cause signatureObstacle(FunctionId Id) const;

private:
  bool takesStream(TextureId Subject) const;

  // Obstacles.cpp. Each tells what rules something out, and is empty if nothing does.
  Cause objectObstacle(TextureId Id) const;
  Cause parameterObstacle(TextureId Id) const;
  Cause readerObstacle(TextureId Id, FunctionId Reader) const;
  Cause callObstacle(TextureId Id, FunctionId Callee, From<Call> C) const;

  // Overloads.cpp. Each returns whether it changed the plan.
  bool checkOverloads();
  bool pairUp(FunctionId Id, FunctionId RivalId);
  bool keepApart(FunctionId Id, FunctionId RivalId);
  bool stopStaleCalls(FunctionId Id, FunctionId RivalId);

  // Names.cpp
  void nameSlots();
  void findShadowBans();
  void nameParameters(FunctionId Id);
  bool isTaken(TextureId Subject, const std::string &Name) const;

  /// For each function, the overloads that its calls could go to under other -D flags. They gain the same parameters.
  Table<Function, std::vector<FunctionId>> Siblings;
};

} // namespace texmod
