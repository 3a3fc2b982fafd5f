// Follows a texture from its variable to a fetch, in old and in migrated code.
#pragma once

#include "frontend/Recognize.h"

namespace texmod {

/// What D is, in a form that holds from one parse to another.
Entity entityOf(const clang::ValueDecl &D, const TokenLog &Log);

class TextureFlow {
public:
  explicit TextureFlow(const TokenLog &Log) : Log(Log) {}

  /// Learns a texture's slot from `texmod::Texture<float> tex(tex_slot);`.
  void addVariable(const clang::VarDecl &Variable);
  /// Learns what Called hands to parameters that could hold a texture.
  void addCall(const CallView &Called);

  /// The variables that can reach Fetch, as far as this unit shows. An empty Entity stands for any other value.
  std::set<Entity> sourcesOf(const CallView &Fetch) const;

private:
  const TokenLog &Log;
  llvm::DenseMap<const clang::ParmVarDecl *, std::vector<const clang::Expr *>> Arguments;
  llvm::DenseMap<const clang::Decl *, const clang::VarDecl *> OwnerOfSlot;
};

} // namespace texmod
