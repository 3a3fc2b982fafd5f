// What a symbolic run of a unit did with memory and textures. The misuse checks read only this.
// Code that runs in several contexts leaves one entry for each.
#pragma once

#include "checks/flow/Memory.h"
#include "source/Place.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

namespace texmod {
class TokenLog;
} // namespace texmod

namespace texmod::flow {

/// Code that names none of these, in whole or in part, gives the misuse checks nothing to look at.
constexpr llvm::StringLiteral Subjects[] = {"cudaMallocPitch", "cudaMalloc3D", "cudaMallocArray", "cudaMemcpy2D",
                                            "cudaMemcpy3D",    "cudaMemset2D", "indTexture",      "reateTextureObject"};

struct Format {
  int64_t Bytes = 0; ///< Of a texel; 0 if the format is not known.
  int64_t Bits = 0;  ///< Of its first channel.
  bool IsInteger = false, IsUnsigned = false;
};

struct Allocation {
  enum Kind { Linear, Pitched, Array };
  Kind Is = Linear;
  const clang::Expr *Call = nullptr;
  /// Width is in texels for an array, and else in bytes. An axis that it lacks is 0.
  Operand Width = {}, Height = {}, Depth = {};
  Operand Pitch = {}; ///< Its Text is the variable that received it.
  clang::QualType Element = {};
  Format Texel = {};
  bool IsPlain = true;                           ///< Neither layered nor a cube map.
  const clang::Expr *PassedWidth = nullptr;      ///< If Width is a parameter: the caller's argument.
  const clang::FunctionDecl *Function = nullptr; ///< Whose body holds Call.
  bool SharesExtent = false;                     ///< Width is part of a cudaExtent variable.
};

/// Memory as a bind, a resource descriptor or one side of a copy describes it.
struct Region {
  enum Kind { Bind, Object, Copy };
  Kind Use = Copy;
  const clang::Expr *Call = nullptr;
  Operand Pointer = {};
  bool IsFlat = false; ///< It has no rows, and Width is its size in bytes.
  Operand Width = {}, Height = {}, Pitch = {};
  int64_t Unit = 1; ///< The bytes that Width counts in; 0 if not known.
  clang::QualType Element = {};
  int64_t Texel = 0; ///< Its size, if the memory is a texture's.
  int Peer = -1;     ///< The other side of a copy.
  bool IsSource = false;

  CellId Texture = NoCell;
  Value Offset = {};        ///< 0 if the bind does not ask for it.
  bool IsCorrected = false; ///< The bind takes any pointer and pitch.

  /// How to write the measures of a pitched allocation at Call, where that is possible. If there is a Pitch.Text,
  /// PitchName can stand in its place.
  std::string PitchName = {}, RowName = {}, HeightName = {};
};

/// A subscript or an addition on a pointer into pitched memory.
struct Step {
  const clang::Expr *Whole = nullptr;
  Operand Pointer, Index;
  clang::QualType Element;
  std::optional<Value> Limit;               ///< What the program keeps Index below.
  std::vector<const clang::Expr *> Pitches; ///< The operands through which a pitch enters Index, if all are known.
};

/// A coordinate of a fetch that depends on a bind's offset.
struct Fetch {
  const clang::Expr *Call;
  Operand Coordinate;
};

/// A creation of a texture object.
struct Creation {
  const clang::Expr *Call = nullptr;
  std::optional<int64_t> ResourceType;
  const Allocation *Array = nullptr;
  Format Texel;
  std::vector<Operand> AddressModes;
  Operand Filter, ReadMode, Normalized;
  bool HasView = false, MayHaveView = false;
  Operand ViewFormat, ViewWidth, ViewHeight, ViewDepth, ViewLastLayer;
};

/// A texture reference, with every value that the unit gives its sampler fields.
struct Reference {
  const clang::VarDecl *Variable = nullptr; ///< Null if it comes from outside by pointer or reference.
  clang::QualType Element;
  bool ReadsNormalized = false;
  bool Escapes = false; ///< Code that is not followed may change it.
  bool IsBoundFlat = false, IsBoundShaped = false;
  bool OffsetIsQueried = false;
  std::vector<Operand> AddressModes, Filters, Normalized;
};

// The values of the toolkit's enumerators.
enum ResourceType { ArrayResource, MipmappedResource, LinearResource, PitchedResource };
enum AddressMode { Wrap, Clamp, Mirror };
constexpr int64_t LinearFilter = 1, NormalizedRead = 1;

struct Trace {
  Algebra Math;
  std::deque<Allocation> Allocations;
  std::deque<Region> Regions;
  std::vector<Step> Steps;
  llvm::DenseSet<const clang::Expr *> OtherSteps; ///< The same operations, where they meet other memory.
  std::set<const clang::Expr *> Chained;          ///< The right sides in `a = b = c`, which serve more than one target.
  std::vector<Fetch> Fetches;
  std::vector<Creation> Creations;
  std::map<CellId, Reference> References;
  /// The named values that are multiplied by a sizeof somewhere, with that size.
  std::set<std::tuple<const void *, unsigned, int64_t>> Counts;
  /// Nothing was skipped for a parse error or for lack of time, so what seems unused is unused.
  bool IsComplete = true;

  /// The allocation that Pointer lies in, if it is known.
  const Allocation *allocationOf(Value Pointer) {
    const Atom *Base = Math.asAtom(Math.split(Pointer).first, Atom::Base);
    return Base ? &Allocations[Base->Index] : nullptr;
  }
  const Allocation *allocationOf(Value Pointer, Allocation::Kind Is) {
    const Allocation *Found = allocationOf(Pointer);
    return Found && Found->Is == Is ? Found : nullptr;
  }
};

/// Runs every function of the unit, in time that is linear in the unit's size.
void trace(clang::ASTContext &Context, const TokenLog &Log, Trace &Out);

/// The text of E, if it is in a file or in a macro's argument.
Span writtenText(const clang::Expr *E, const TokenLog &Log);
/// In bytes; 0 for void and for a type that is incomplete or broken.
int64_t sizeOf(clang::QualType Type, const clang::ASTContext &Context);
/// The format of a scalar or of one of CUDA's vector types.
Format formatOf(clang::QualType Type, const clang::ASTContext &Context);
/// The variable, field or constant that E names, or else for a macro's expansion its first token; null otherwise.
const void *identityOf(const clang::Expr *E, const clang::ASTContext &Context);

} // namespace texmod::flow
