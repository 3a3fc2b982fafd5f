// Which statements of device code all the live lanes of a warp reach together.
#pragma once

#include "frontend/Walk.h"
#include "model/Facts.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace texmod::removed {

/// A value *varies* if it may differ between the lanes of a warp. Lanes *part* where a branch depends on such a value,
/// and meet again after it. A lane that returns from its kernel is gone, and is not waited for.
///
/// It starts from the hope that nothing varies but what is made from `threadIdx`, and gives that up variable by
/// variable and function by function, until nothing changes.
class Convergence : public Listener {
public:
  explicit Convergence(const TokenLog &Log) : Log(Log) {}

  // A walk of the unit must come first.
  void declaration(const clang::Decl &D, const Trail &Path) override;
  void statement(const clang::Stmt &S, const Trail &Path) override;

  /// CallersAreKnown is false under -rdc, where other units may call what this one exports.
  void solve(bool CallersAreKnown);
  Arrival at(const clang::Stmt &S, const clang::FunctionDecl *Around) const;
  /// Adds to Functions all that call one of them.
  void addCallers(llvm::SetVector<const clang::FunctionDecl *> &Functions) const;

private:
  bool varies(const clang::Stmt *Value) const;
  bool varies(const clang::VarDecl &Variable) const;
  bool varies(const clang::CallExpr &Call) const;
  /// IsParted tells whether some lanes may stay away from Code.
  void visit(const clang::Stmt *Code, bool IsParted);
  void visitLoop(const clang::Stmt &Loop, const clang::Stmt *Test, llvm::ArrayRef<const clang::Stmt *> Parts,
                 bool IsParted);
  void visitJump(const clang::Stmt &Jump, bool IsParted);
  void visitCall(const clang::CallExpr &Call, bool IsParted);
  size_t progress() const { return Varying.size() + PartedFunctions.size() + PartedLoops.size() + Reached.size(); }

  const TokenLog &Log;
  std::vector<const clang::FunctionDecl *> Functions;                                 ///< Their definitions.
  std::vector<std::pair<const clang::CallExpr *, const clang::FunctionDecl *>> Calls; ///< Each with its caller.

  llvm::DenseSet<const clang::VarDecl *> Varying;
  llvm::DenseSet<const clang::FunctionDecl *> PartedFunctions; ///< Only some lanes may enter these.
  llvm::DenseSet<const clang::FunctionDecl *> Reached;         ///< From a kernel.
  llvm::DenseSet<const clang::Stmt *> PartedLoops;             ///< Loops and switches that some lanes leave early.
  llvm::DenseMap<const clang::Stmt *, bool> Visited;           ///< Calls and assembly, and whether lanes stay away.

  // Of the function that is being visited.
  const clang::FunctionDecl *Current = nullptr;
  llvm::SmallVector<const clang::Stmt *> Loops;
  bool SomeHaveLeft = false;
};

} // namespace texmod::removed
