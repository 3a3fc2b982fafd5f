// Symbolic integers and pointers: sums of products of atoms.
#pragma once

#include "source/Llvm.h"

#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <tuple>

namespace texmod::flow {

/// What current GPUs report as textureAlignment and texturePitchAlignment. cudaMallocPitch pads rows to the first.
constexpr int64_t TextureAlignment = 512, PitchAlignment = 32;

/// A polynomial of an Algebra. Equal polynomials have equal ids; the default is the number 0.
struct Value {
  unsigned Id = 0;
  bool InBytes = false; ///< A sizeof went into it.

  bool operator==(Value Other) const { return Id == Other.Id; }
  bool operator!=(Value Other) const { return Id != Other.Id; }
  bool isZero() const { return Id == 0; }
};

/// A quantity that the algebra cannot take apart.
struct Atom {
  enum Kind {
    Input,    ///< Comes from outside, so it may be any number.
    Computed, ///< Made in a way that is not followed, which may have rounded it.
    Quotient, ///< Of Left and Right.
    Base,     ///< The pointer or array of allocation Index.
    Pitch,    ///< Of allocation Index.
    Offset,   ///< What the bind of region Index returned.
    Address,  ///< Of cell Index.
    Record,   ///< A struct or array: snapshot Index of the Memory.
  };
  Kind Is = Input;
  unsigned Index = 0;
  int64_t Multiple = 1; ///< A power of two that divides it.
  Value Left = {}, Right = {};
  bool IsPointer = false;
  bool IsTested = false;   ///< The program looks at its remainder, or its name says that it is padded.
  bool IsStored = false;   ///< It is read from a field.
  bool IsCompared = false; ///< For a pitch: the program asks whether the rows are padded.
  bool IsUsed = false;     ///< It reaches arithmetic, a condition, or code that is not followed.
};

/// Makes and compares Values. A result that grows too large becomes an atom, so each operation takes constant time.
class Algebra {
public:
  using Product = llvm::SmallVector<unsigned, 4>; ///< Sorted indices of atoms.
  using Terms = std::map<Product, int64_t>;

  Algebra() { intern({}); }

  Value number(int64_t Number);
  Value fresh(Atom New = {});
  Value unknown() { return fresh({Atom::Computed}); }
  /// The same atom for each call with the same Operation and operands.
  Value derived(const void *Operation, unsigned Left, unsigned Right, Atom New);

  Value add(Value A, Value B);
  Value subtract(Value A, Value B) { return add(A, multiply(B, number(-1))); }
  Value multiply(Value A, Value B);
  Value scale(Value A, int64_t Factor) { return multiply(A, number(Factor)); }
  Value divide(Value A, Value B);

  const Terms &terms(Value V) const { return *Polynomials[V.Id]; }
  Atom &atom(unsigned Index) { return Atoms[Index]; }
  std::optional<int64_t> constant(Value V) const;
  bool equals(Value V, int64_t Number) const { return constant(V) == Number; }
  /// The atom that V is, if it is nothing more.
  Atom *asAtom(Value V);
  Atom *asAtom(Value V, Atom::Kind Is);
  /// An atom of that kind that is a factor of one of V's terms.
  Atom *factor(Value V, Atom::Kind Is);
  /// Like factor(), but also looks into dividends.
  bool mentions(Value V, Atom::Kind Is);
  /// Sets Flag on the atoms of V.
  void mark(Value V, bool Atom::*Flag);

  /// A pointer as the one that it was derived from, and the bytes added to that.
  std::pair<Value, Value> split(Value Pointer);
  /// The largest power of two, up to 4096, that is certain to divide V.
  int64_t multipleOf(Value V);
  /// Whether V is no multiple of Alignment, or is one only for some inputs that the program never tests.
  bool mayBreak(Value V, int64_t Alignment);
  /// Whether A is larger than B for all positive inputs, by a constant or by a constant factor.
  bool exceeds(Value A, Value B);
  /// Whether Step holds the product of Stride and something that varies.
  bool stepsBy(Value Step, Value Stride);

private:
  Value intern(Terms Sum, bool InBytes = false);
  std::optional<Value> exactQuotient(Value A, Value B);
  bool isFree(const Atom &Each) const {
    return !Each.IsTested && (Each.Is == Atom::Input || Each.Is == Atom::Quotient);
  }

  std::deque<Atom> Atoms;
  std::map<Terms, unsigned> Ids;
  std::deque<const Terms *> Polynomials;
  std::map<std::tuple<const void *, unsigned, unsigned>, Value> Derived;
};

} // namespace texmod::flow
