// The checks other than the migration of textures.
#pragma once

#include "model/Unit.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace texmod {

class TokenLog;

/// Adds the findings that need the AST to Out, whose facts have been collected.
void runChecks(clang::ASTContext &Context, TokenLog &Log, CheckFilter IsEnabled, Facts &Out);
/// Whether File names something that runChecks() looks for.
bool mayDrawFindings(const SourceFile &File, CheckFilter IsEnabled);
/// The findings that need no parse, or that concern text which no parse reached.
std::vector<Finding> checkText(const std::vector<Unit> &Units, llvm::ArrayRef<const SourceFile *> Sources);
/// The findings about the toolkit's libraries.
std::vector<Finding> checkLibraries(const std::vector<Unit> &Units);
/// Turns a finding into an error if its fix would also rename something of the program's, in some configuration.
void dropAmbiguousRenames(const std::vector<Unit> &Units, std::vector<Finding> &Findings);

/// Whether File names a removed function or field that only a parse can judge.
bool namesRemovedApi(const SourceFile &File);
/// Device functions that CUDA 13 lacks, such as saturate and __shfl.
bool isRemovedIntrinsic(llvm::StringRef Name);

} // namespace texmod
