// The names of the removed texture and surface API, and what takes their place.
#pragma once

#include "source/Outline.h"

namespace texmod {

struct Renaming {
  llvm::StringLiteral Old, New;
};

/// The removed functions, such as cudaBindTexture.
llvm::ArrayRef<Renaming> legacyFunctions();
/// textureReference and surfaceReference.
llvm::ArrayRef<Renaming> legacyStructs();
/// Toolkit headers that held nothing but the removed API.
bool isLegacyHeader(llvm::StringRef Name);

/// What replaces the word `texture` or `surface`, in host code or in device code.
llvm::StringRef replacementType(llvm::StringRef Word, bool IsHandle);

bool isLegacyFunction(llvm::StringRef Name);
/// tex2D, surf3Dwrite and the like, which objects have too.
bool isFetchFunction(llvm::StringRef Name);
llvm::ArrayRef<std::string> fetchFunctions();
/// The fields of textureReference that say how it samples.
llvm::ArrayRef<llvm::StringLiteral> samplerFields();

/// Whether the word at Index names something global, rather than a member or part of a pasted name.
bool isGlobalName(const Outline &Text, int Index);
/// If the token at Index looks like the start of `texture<...>` or `surface<...>`, the closing token.
int legacyTypeEnd(const Outline &Text, int Index);
/// The tokens of File that look like the removed API. Cheap for a file that has none.
std::vector<int> legacyTokens(const SourceFile &File);

/// Whether Macro only hands a call on to HIP. It has no say in a build for CUDA.
inline bool isForHip(const Outline &Text, const MacroDefinition &Macro) {
  return Text.text(Macro.Body).starts_with("hip");
}

} // namespace texmod
