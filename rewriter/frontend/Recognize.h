// Telling CUDA's constructs in Clang's AST.
#pragma once

#include "frontend/Walk.h"

#include <optional>

namespace texmod {

/// The arguments of a `texture<>` or `surface<>` type.
struct LegacyType {
  bool IsSurface = false;
  clang::QualType Texel;
  int Shape = 1;
  bool Normalized = false;
  bool IsDependent = false; ///< Then only IsSurface is known.
};

std::optional<LegacyType> legacyType(clang::QualType Type);
/// The element type of Variable, if it is a global array of textures or pointer to them.
std::optional<LegacyType> elementType(const clang::VarDecl &Variable);
/// Whether Class is textureReference or surfaceReference.
bool isLegacyStruct(const clang::RecordDecl *Class);
/// Whether Type is one of the removed types, or a pointer or reference to one.
bool refersToLegacyType(clang::QualType Type);

/// Whether D is declared in the namespace texmod.
bool isInShim(const clang::Decl &D);

/// Where Function runs, by what any of its declarations says.
FunctionDecl::Space spaceOf(const clang::FunctionDecl &Function);
/// Where the code at the end of Path runs.
FunctionDecl::Space spaceAt(const Trail &Path);
/// The first declaration of the written function or template that Function is, or is made from.
const clang::FunctionDecl &origin(const clang::FunctionDecl &Function);

/// The namespaces and classes around D, as in TextureDecl::Scope.
std::string scopeOf(const clang::Decl &D);

/// A call, also one that Clang could not resolve.
struct CallView {
  const clang::Expr *Whole = nullptr;
  const clang::Expr *Callee = nullptr; ///< Without parentheses and implicit casts.
  llvm::SmallVector<const clang::Expr *, 8> Arguments;
  llvm::StringRef Name;
  clang::SourceLocation NameLoc;
  const clang::FunctionDecl *Target = nullptr; ///< Null if it depends on a template or is unresolved.
  bool IsUndeclared = false;

  explicit operator bool() const { return Whole != nullptr; }
};
CallView viewCall(const clang::Stmt *S);

inline llvm::StringRef nameOf(const clang::NamedDecl *D) { return D && D->getIdentifier() ? D->getName() : ""; }

} // namespace texmod
