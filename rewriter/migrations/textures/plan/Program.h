// The facts of all units and configurations, merged into one graph of textures and functions.
#pragma once

#include "migrations/Migration.h"

namespace texmod {

struct Texture;
struct Function;
using TextureId = Id<Texture>;
using FunctionId = Id<Function>;

/// A fact, and the parse whose ids it uses.
template <class Fact> struct From {
  const Fact *Record = nullptr;
  ParseId Parse;
  const Fact *operator->() const { return Record; }
  const Fact &operator*() const { return *Record; }
};

struct Declaration : From<TextureDecl> {
  UnitId Unit;
  TextureDeclId Local; ///< Its id in its parse.
  /// Whether no other declaration of the variable comes earlier in its unit.
  bool isFirst() const { return Record->First == Local; }
};

/// All declarations that must take the same route: redeclarations, alternatives, and copies in other units.
struct Texture {
  std::string Name;
  std::vector<Declaration> Declarations;
  std::set<UnitId> Units;
  std::vector<From<Use>> Uses;
  std::vector<From<HostUse>> HostUses;

  // From text that no parse accounts for.
  std::vector<NameSite> UnparsedReads;
  bool HasUnparsedHostUse = false;
  Cause NeedsSlot;

  const TextureDecl &first() const { return *Declarations.front(); }
  bool has(TextureDecl::StorageKind Storage) const;
  /// Whether every declaration spells out one and the same type.
  bool isSpelledOut() const;
  llvm::StringRef noun() const { return first().IsSurface ? "surface" : "texture"; }
  /// As in "texture 'name'".
  std::string title() const { return noun().str() + " '" + Name + "'"; }
};

/// Functions that must gain the same parameters: redeclarations, specializations, and those of one name that one
/// written call reaches, in its instantiations and configurations.
struct Function {
  std::vector<From<FunctionDecl>> Declarations;
  std::vector<From<Call>> Callers;
  std::set<UnitId> DefinedIn;
  Cause Obstacle; ///< Why it cannot gain a parameter.

  const FunctionDecl &first() const { return *Declarations.front(); }
};

class Program {
public:
  /// Both must outlive it.
  Program(const Evidence &Known, const Policy &Rules);

  struct Parse {
    const Facts *Found;
    UnitId Unit;
    Table<TextureDecl, TextureId> TextureOf = {};
    Table<FunctionDecl, FunctionId> FunctionOf = {};
  };

  const Table<Unit> &Units;
  llvm::ArrayRef<const SourceFile *> Scripts;
  const Coverage &Read;
  const Policy &Rules;
  Table<Facts, Parse> Parses;
  Table<Texture> Textures;
  Table<Function> Functions;
  Table<Unit, std::vector<Cause>> Refusals;
  bool UsesDriverLookUp = false; ///< Some file asks the driver API for a reference.

  const Facts &facts(ParseId Parse) const { return *Parses[Parse].Found; }
  UnitId unitOf(ParseId Parse) const { return Parses[Parse].Unit; }
  /// Empty if Local is.
  FunctionId function(ParseId Parse, FunctionDeclId Local) const {
    return Local ? Parses[Parse].FunctionOf[Local] : FunctionId();
  }
  FunctionId function(From<FunctionDecl> D) const {
    return function(D.Parse, FunctionDeclId(D.Record - facts(D.Parse).Functions.data()));
  }
  /// The function around a use or a call, which must have one.
  template <class Fact> From<FunctionDecl> around(From<Fact> Inside) const {
    return {&facts(Inside.Parse).Functions[Inside->Function], Inside.Parse};
  }
  /// The device functions that read Subject, and those that call them; the nearest first.
  std::vector<FunctionId> readers(TextureId Subject) const;
  /// Adds to Functions those that call them, and whatever More gives for each.
  void addCallers(std::vector<FunctionId> &Functions,
                  llvm::function_ref<llvm::ArrayRef<FunctionId>(FunctionId)> More = nullptr) const;

  void refuse(const Texture &Subject, Cause Why) { Refusals[*Subject.Units.begin()].push_back(std::move(Why)); }

private:
  void mergeTextures();
  void mergeFunctions();
  void linkCalls();
  void keepCandidates();
};

} // namespace texmod
