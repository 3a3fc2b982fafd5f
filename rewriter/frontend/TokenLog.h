// What the preprocessor did during a parse, which the AST does not keep.
#pragma once

#include "model/Facts.h"

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class IdentifierInfo;
class LangOptions;
class Preprocessor;
} // namespace clang

namespace texmod {

/// Watches a preprocessor, and turns Clang's locations into Places and Sites. It must outlive the parse.
class TokenLog {
public:
  TokenLog(clang::Preprocessor &PP, FileReader Read, Facts &Out);

  struct Word {
    clang::SourceLocation Loc;
    const clang::IdentifierInfo *Name;
  };
  struct Parens {
    clang::SourceLocation Open;
    clang::SourceLocation First; ///< Invalid if they are empty.
  };
  enum Edge { Start, End };

  const clang::SourceManager &SM;
  const clang::LangOptions &Language;
  std::vector<Word> Words;    ///< The identifiers that reached the parser.
  std::vector<Word> Consumed; ///< Macro arguments that `##` or `#` took.
  /// Where a macro is expanded which -D defines, or may define: its name in file text, or else the outermost
  /// invocation.
  llvm::DenseSet<clang::SourceLocation> Configurable;
  /// The macros of one word or number, or of none, by the same kind of location.
  std::map<clang::SourceLocation, std::set<NamePiece>> Pieces;
  llvm::DenseMap<clang::SourceLocation, Parens> Closing; ///< By the location of the `)`.

  /// Whether Loc is in the toolkit, the standard library or the shim.
  bool isLibrary(clang::SourceLocation Loc) const;
  /// Whether Loc is in the definition of a macro that comes from -D, or that is a default for one.
  bool isConfigurable(clang::SourceLocation Loc) const;
  /// The files that were read, other than library headers.
  const FileMap<FileCoverage> &files() const { return Out.Text.Files; }
  /// Null for a library header.
  const SourceFile *fileOf(clang::FileID Id) const;
  /// Where the token is written. Empty for a pasted token or a library's.
  Place spelled(clang::SourceLocation Loc) const;
  /// Where the token is in file text: in a macro's argument, or else at the macro's invocation.
  Place visible(clang::SourceLocation Loc) const { return spelled(SM.getFileLoc(Loc)); }
  /// Where its outermost macro is invoked.
  Place expanded(clang::SourceLocation Loc) const { return spelled(SM.getExpansionLoc(Loc)); }
  /// The #include lines that lead to Loc.
  std::vector<Place> includeStack(clang::SourceLocation Loc) const;

  /// The token where it is written.
  Site token(clang::SourceLocation Loc) const;
  /// The written tokens that stand for this edge of the token at Loc, innermost first: the token itself,
  /// then the parameters and macro invocations that start or end with it.
  llvm::SmallVector<clang::SourceLocation, 4> chain(clang::SourceLocation Loc, Edge Side) const;
  /// The innermost text that stands for exactly the tokens of Range. Empty if macros split them.
  Site range(clang::SourceRange Range) const;
  /// Every text that stands for exactly the name at Loc, innermost first.
  std::vector<NameSite> names(clang::SourceLocation Loc) const;
  /// The text from First to Last, two elements of chains that lie in one file or one macro expansion.
  Site between(clang::SourceLocation First, clang::SourceLocation Last) const;

  /// How many parentheses of one macro invocation are written where the one at Loc is.
  unsigned countOpenings(clang::SourceLocation Loc) const;

  /// Notes that the word at Loc reached the parser, and whether the AST has it.
  void markSeen(clang::SourceLocation Loc, bool IsAccounted);
  /// Call it once the unit has been read.
  void finish();

private:
  class Callbacks;
  void chain(clang::SourceLocation Loc, Edge Side, llvm::SmallVectorImpl<clang::SourceLocation> &Found) const;
  unsigned length(clang::SourceLocation Loc) const;

  FileReader Read;
  Facts &Out;
  mutable llvm::DenseMap<clang::FileID, const SourceFile *> Files;
  llvm::SmallVector<Parens> Open;
  /// For each time that a file of the user's was entered: what the preprocessor skipped, in order.
  llvm::DenseMap<clang::FileID, std::vector<Span>> Skipped;
  bool InLibrary = false;
};

} // namespace texmod
