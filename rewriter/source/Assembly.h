// A statement of inline PTX, read from its tokens.
#pragma once

#include "source/Word.h"

namespace texmod {

///     asm volatile("shfl.up.b32 %0, %1, 1, 0;" : "=r"(out) : "r"(in));
struct Assembly {
  Word Keyword;
  /// Its strings, joined. An escape is two blanks, and a token that is no string is `?`.
  std::string Code;
  int Operands = 0;
  bool HasOutputList = false, HasInputList = false, HasInputs = false;
  Span InputsEnd; ///< Where one more input would go.

  /// Nothing unless Keyword starts such a statement.
  static std::optional<Assembly> at(Word Keyword);
  /// The text that Part, which is a piece of Code within one string, stands for.
  Span textOf(llvm::StringRef Part) const;
  /// The names in Code that stand as `[name, ...]`, which only textures and surfaces do.
  std::vector<llvm::StringRef> imageNames() const;

private:
  std::vector<unsigned> Offsets; ///< In the file, for each byte of Code.
};

/// Those in live text.
std::vector<Assembly> assembliesIn(const SourceFile &File);

} // namespace texmod
