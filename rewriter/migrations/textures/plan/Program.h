// The facts of all units and configurations, merged into one graph of textures and functions.
#pragma once

#include "model/Unit.h"

#include "llvm/ADT/IntEqClasses.h"

#include <deque>

namespace texmod {

/// A fact, and the parse whose indices it uses.
template <class Fact> struct From {
  const Fact *Is = nullptr;
  int Parse = None;
  const Fact *operator->() const { return Is; }
};

struct Declaration : From<TextureDecl> {
  int Unit = None;
  bool IsFirst = true; ///< No other declaration of it comes earlier in its unit.
  bool isUnseen() const { return Parse == None; }
};

/// A texture's name in device code that no parse reached.
struct HiddenUse {
  NameSite Name;
  std::vector<int> Functions; ///< The parsed functions that it ends up in.
};

/// All declarations that must take the same route: redeclarations, alternatives, and copies in other units.
struct Texture {
  std::string Name;
  std::vector<Declaration> Declarations;
  std::set<int> Units;
  std::vector<From<Use>> Uses;
  std::vector<From<HostUse>> HostUses;
  std::vector<HiddenUse> HiddenUses;
  bool HasHiddenHostUse = false;
  Note NeedsSlot; ///< Set if hidden text rules out the parameter route.

  const TextureDecl &first() const { return *Declarations.front().Is; }
  bool has(TextureDecl::StorageKind Storage) const;
  /// Whether every declaration spells out one and the same type.
  bool isSpelledOut() const;
  const char *noun() const { return first().IsSurface ? "surface" : "texture"; }
  /// A note whose text is "texture 'name' " and then Why.
  Note about(Place At, const llvm::Twine &Why) const { return {At, (noun() + (" '" + Name + "' ") + Why).str()}; }
};

/// Functions that must gain the same parameters: redeclarations, specializations, and the overloads that one
/// call in a template reaches.
struct Function {
  std::vector<From<FunctionDecl>> Declarations;
  std::vector<From<Call>> Callers;
  std::set<int> DefinedIn;           ///< Units.
  Note Obstacle;                     ///< Why it cannot gain a parameter.
  bool IsAlternative = false;        ///< Text that was not parsed names its class or namespace.
  std::set<std::string> HiddenNames; ///< Textures' names that mean something else in its unparsed text.

  const FunctionDecl &first() const { return *Declarations.front().Is; }
};

class Program {
public:
  /// Units must outlive it.
  Program(const std::vector<Unit> &Units, const PlanOptions &Options);

  struct Parse {
    const Facts *Found;
    int Unit;
    std::vector<int> TextureOf, FunctionOf; ///< From the facts' indices to the program's.
  };

  const std::vector<Unit> &Units;
  const PlanOptions Options;
  std::vector<Parse> Parses;
  std::vector<Texture> Textures;
  std::vector<Function> Functions;
  std::map<const SourceFile *, std::set<int>, ByPath> UnitsOf; ///< The units that may read each file.
  std::vector<Edit> HiddenTypes;                               ///< For the texture types that no parse reached.
  std::vector<std::vector<Note>> Refusals;                     ///< For each unit.
  std::set<Place> Unparsed;      ///< The places of the refusals that a parse error may explain.
  bool UsesDriverLookUp = false; ///< Some file asks the driver API for a reference.

  int function(int Parse, int Index) const { return Index == None ? None : Parses[Parse].FunctionOf[Index]; }
  const Facts &facts(int Parse) const { return *Parses[Parse].Found; }
  /// Whether the word at At reached the parser in some parse.
  bool wasSeen(Place At) const;
  /// The parses that expanded the macro defined at Name, and how often each did.
  llvm::ArrayRef<std::pair<int, unsigned>> expansions(Place Name) const;
  void refuse(const Texture &Subject, Place At, const llvm::Twine &Why);

private:
  friend class HiddenText;
  void mergeTextures(std::vector<Declaration> All);
  void mergeFunctions();

  std::map<const SourceFile *, std::vector<bool>> Seen;
  std::map<Place, std::vector<std::pair<int, unsigned>>> Expansions;
  std::deque<TextureDecl> UnseenDeclarations;
  std::deque<Call> UnseenCalls;
};

} // namespace texmod
