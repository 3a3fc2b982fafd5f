// Whether code that was parsed in one configuration could mean something else in one that no #if shows:
// one that gives a macro another value with -D, or a template other arguments.
#pragma once

#include "frontend/Recognize.h"

namespace texmod {

/// Whether -D could put another name than the one at Loc before Paren.
bool mayNameOther(clang::SourceLocation Loc, const Site &Paren, const TokenLog &Log);
/// Whether -D could give D, or a namespace around it, another name.
bool hasOpenName(const clang::NamedDecl &D, const TokenLog &Log);
/// The macros that may have given a part of Name, if that was pasted together at Loc.
std::set<NamePiece> piecesOf(llvm::StringRef Name, clang::SourceLocation Loc, const TokenLog &Log);
/// Whether the word before At is a macro that -D may define, as an empty `LOCAL` is in `LOCAL texture<float> table;`.
bool followsOpenMacro(Place At, const TokenLog &Log);
/// Whether Name, which is at the end of Path, could stand for a namesake in another class or namespace:
///
///     namespace impl = IMPL;  impl::load(0)
///     using namespace IMPL;   load(0)
bool mayFindOther(const clang::DeclRefExpr &Name, const Trail &Path, const TokenLog &Log);
/// Whether -D could change how many arguments stand between the angles of a launch: `kernel<<<SHAPE>>>()`.
bool mayChangeArguments(const clang::CallExpr &Config, const TokenLog &Log);

Openness opennessOf(const CallView &Call, const Trail &Path, const TokenLog &Log, const clang::ASTContext &AST,
                    const Preprocessing &Read);

} // namespace texmod
