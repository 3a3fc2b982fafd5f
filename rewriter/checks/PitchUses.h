// Proves that a program does not depend on the value of an allocation's pitch.
#pragma once

#include "checks/flow/Trace.h"

#include <map>

namespace texmod {

/// A trace gathers evidence, and may miss a use. This goes through every mention of the variables that hold the memory
/// and its pitch, and accepts only what it knows to be harmless:
///
///     cudaMemset2D(rows, pitch, 0, bytes, h);   ((float *)((char *)rows + y * pitch))[x] = 0;   // harmless
///     cudaMemset(rows, 0, bytes * h);           other[y * pitch] = 0;   this->pitch = pitch;    // not known to be
class PitchUses {
public:
  PitchUses(const flow::Trace &Run, const clang::ASTContext &AST);

  /// Whether the memory of Rows is reached only by its own pitch, and that pitch serves nothing else.
  bool arePaired(const flow::Allocation &Rows);

private:
  /// What a value has to do with the allocation.
  enum class Role {
    None,
    Start,   ///< A pointer into it that the pitch has not moved.
    Row,     ///< A pointer into it that the pitch has moved.
    Pitch,   ///< The pitch itself.
    Offset,  ///< A sum or product with the pitch in it.
    Pitched, ///< A cudaPitchedPtr with both.
    Lost,    ///< It depends on the memory or the pitch in some other way.
  };
  using Roles = llvm::DenseMap<const clang::ValueDecl *, Role>;

  /// The full expressions of a function, in order.
  struct Body {
    std::vector<const clang::Expr *> Expressions;
    llvm::DenseMap<const clang::Expr *, const clang::VarDecl *> Initializes;
    llvm::DenseMap<const clang::ValueDecl *, std::vector<size_t>> Mentions; ///< As indices of Expressions.
    bool IsConditional = false;                                             ///< An #if may hide a part of it.
  };

  const Body &bodyOf(const clang::FunctionDecl &Function);
  bool follow(const clang::FunctionDecl &Function, Roles Known);
  Role roleOf(const clang::Stmt *S, const Roles &Known);
  Role roleOfCast(const clang::CastExpr &Cast, const Roles &Known);
  Role roleOfOperator(const clang::BinaryOperator &Operator, const Roles &Known);
  Role roleOfCall(const clang::CallExpr &Call, const Roles &Known);
  static Role sum(Role Left, Role Right);
  bool describesRows(const clang::Expr *Operand, const Roles &Known);

  const clang::ASTContext &AST;
  /// The pointer and the pitch of each region, under both of them. A flat region has a null pitch.
  llvm::DenseMap<const clang::Expr *, std::set<std::pair<const clang::Expr *, const clang::Expr *>>> Regions;
  std::map<const clang::FunctionDecl *, Body> Bodies;
  std::map<std::pair<const clang::FunctionDecl *, std::vector<Role>>, bool> Callees;
  const clang::Expr *Allocating = nullptr;
  unsigned Nesting = 0;
};

} // namespace texmod
