// One traversal of the user's code, for the collector and the checks.
#pragma once

#include "frontend/TokenLog.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

namespace texmod {

/// The nodes from the unit down to the one being visited, which is last. A type is not on it.
class Trail {
public:
  using Node = llvm::PointerUnion<const clang::Decl *, const clang::Stmt *>;
  std::vector<Node> Nodes;
  unsigned Instantiations = 0; ///< How many of the nodes are template instantiations.

  int last() const { return int(Nodes.size()) - 1; }
  /// The node at Depth, if it is a T.
  template <class T> const T *get(int Depth) const {
    using Base = std::conditional_t<std::is_base_of_v<clang::Decl, T>, clang::Decl, clang::Stmt>;
    return Depth < 0 ? nullptr : llvm::dyn_cast_or_null<T>(llvm::dyn_cast<const Base *>(Nodes[Depth]));
  }
  template <class T> const T *innermost() const {
    for (int Depth = last(); Depth >= 0; --Depth)
      if (const T *Found = get<T>(Depth))
        return Found;
    return nullptr;
  }
  /// The depth of the outermost node that only wraps the one at Depth: parentheses, implicit casts, copies.
  int wrapper(int Depth) const;
  /// Whether this is an instance's copy of a template's argument, as `Wait` is under `template <void (*Wait)()>`.
  /// Its word is the parameter's; the argument is also visited where it is written.
  bool isInTemplateArgument() const;
};

class Listener {
public:
  virtual ~Listener() = default;
  virtual void declaration(const clang::Decl &, const Trail &) {}
  virtual void statement(const clang::Stmt &, const Trail &) {}
  virtual void type(clang::TypeLoc, const Trail &) {}
};

/// Visits what is written outside library headers, and each instantiation of it.
void walk(clang::ASTContext &Context, const TokenLog &Log, Listener &Visitor);

/// Calls Visit for each expression in an instantiation of a library's template that names a function.
void walkLibraryCalls(clang::ASTContext &Context, const TokenLog &Log,
                      llvm::function_ref<void(const clang::FunctionDecl &Caller, const clang::FunctionDecl &)> Visit);

} // namespace texmod
