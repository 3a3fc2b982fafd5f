// A file as the raw lexer sees it: every token, whichever branch or macro it is in, with a rough structure.
// This is how the rewriter knows about text that no parse reached.
#pragma once

#include "source/Condition.h"
#include "source/SourceFile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace texmod {

/// "No such index", for the indices into an outline's vectors.
constexpr int None = -1;

struct RawToken {
  enum Kind : unsigned char { Word, Literal, String, Mark };
  unsigned Begin = 0, End = 0;
  Kind Class = Mark;
  bool InDirective = false; ///< In a directive, outside the body of a macro.
  int Macro = None;         ///< The macro whose body holds the token.
  int Branch = None;
  int Scope = None;
  int Paren = None; ///< The innermost open parenthesis; for a closing one, its partner.
};

/// One arm of an #if.
struct Branch {
  int Parent = None;
  int Group = None; ///< The first arm of the same #if.
  int Hash = 0;     ///< The index of its directive's `#`.
  Condition Holds;  ///< Its own condition, and that no earlier arm of the #if was taken.
  unsigned Begin = 0, End = 0;
  int Scope = None;
  bool IsElse = false;
  bool IsDefault = false; ///< It is `#ifndef X`, and defines X.
  bool IsGuard = false;   ///< Such an arm that holds all the code of its file.
  bool IsDead = false;    ///< Under `#if 0`, or only for toolkits before 11.8.
  bool IsOld = false;     ///< Its own condition holds only for toolkits before 12.
};

struct MacroDefinition {
  int Name = 0;
  int Body = 0, End = 0; ///< Token indices.
  llvm::SmallVector<llvm::StringRef, 4> Parameters;
};

struct IncludeLine {
  llvm::StringRef Name; ///< Empty if a macro gives it.
  int Hash = 0;         ///< The index of its `#`.
  unsigned End = 0;     ///< The offset past its line.
};

/// Braces. A function's scope starts at its header, so that it holds the parameters.
struct Scope {
  enum Kind { Namespace, Linkage, Class, Function, Block };
  Kind Is = Block;
  int Parent = None;
  int Header = 0; ///< The first token of what introduces it.
  int Open = 0, Close = 0;
};

class Outline {
public:
  explicit Outline(const SourceFile &File);

  const SourceFile &File;
  std::vector<RawToken> Tokens;
  std::vector<Branch> Branches;
  std::vector<MacroDefinition> Macros;
  std::vector<int> Undefinitions; ///< The names after #undef.
  std::vector<IncludeLine> Includes;
  std::vector<Scope> Scopes;

  int size() const { return int(Tokens.size()); }
  /// Empty outside the file.
  llvm::StringRef text(int Index) const;
  Span span(int Index) const { return {&File, Tokens[Index].Begin, Tokens[Index].End}; }
  Span span(int First, int Last) const { return {&File, Tokens[First].Begin, Tokens[Last].End}; }
  Place place(int Index) const { return span(Index).begin(); }
  bool isWord(int Index) const { return Index >= 0 && Index < size() && Tokens[Index].Class == RawToken::Word; }

  /// The first token that ends after Offset.
  int at(unsigned Offset) const;
  /// The neighbour in the same stretch of code, which is a macro's body or the text outside directives.
  int next(int Index) const;
  int previous(int Index) const;
  /// The token that closes the `(`, `[`, `{` or template `<` at Index.
  int closer(int Index) const;
  /// The name before the innermost parenthesis around Index, past any template arguments.
  int callee(int Index) const;
  /// The first token of the declaration or statement that holds Index.
  int statementStart(int Index) const;

  /// The tokens that spell Word in live code or in a live macro's body, other than as that macro's parameter.
  llvm::ArrayRef<int> mentions(llvm::StringRef Word) const;
  /// The live #defines of Name.
  llvm::ArrayRef<const MacroDefinition *> definitions(llvm::StringRef Name) const;
  bool isLive(int Index) const;
  /// The arms of the #if directives around the token at Index, innermost first.
  llvm::SmallVector<const Branch *, 4> armsAround(int Index) const;
  bool isParameter(int Index) const;
  bool isPasted(int Index) const { return text(previous(Index)) == "##" || text(next(Index)) == "##"; }
  /// The scope of the outermost function around Index.
  int functionAround(int Index) const;
  /// As `#include IMPLEMENTATION` does.
  bool includesByMacro() const;
  /// The innermost arm that holds Offset.
  int branchAt(unsigned Offset) const;

private:
  void readDirectives(llvm::ArrayRef<bool> StartsLine);
  void findGuard();
  void readScopes();

  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<int, 2>> Words;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<const MacroDefinition *, 1>> Definitions;
};

/// The conditions of all the arms around the token at Index, other than include guards and those that hold under
/// every toolkit from 11.8 on.
Condition conditionAt(const Outline &Text, int Index);
/// Whether Test asks about a macro whose name holds Part.
bool asksAbout(const Condition &Test, llvm::StringRef Part);

} // namespace texmod
