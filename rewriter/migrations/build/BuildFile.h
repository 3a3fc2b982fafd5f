// A Makefile, a CMake list or another script, read as text. It is never run.
#pragma once

#include "model/Finding.h"
#include "source/SourceFile.h"

#include "llvm/Support/Regex.h"

namespace texmod::build {

class BuildFile {
public:
  enum Dialect { Make, CMake, Autoconf, Shell, Python, Qmake, Matlab, MsBuild };

  explicit BuildFile(const SourceFile &File);

  const SourceFile &File;
  const Dialect Language;

  /// The bytes, with blanks in place of comments. Each StringRef below is a piece of it.
  llvm::StringRef code() const { return Code; }
  Span spanOf(llvm::StringRef Part) const;
  Place placeOf(llvm::StringRef Part) const { return spanOf(Part).begin(); }

  /// The whole match, then its groups.
  using Match = llvm::SmallVector<llvm::StringRef, 6>;
  /// The matches of Pattern that neither start nor end inside a word, and that a build would hand to a compiler. Those
  /// in messages and comparisons are left out, as are those that only a toolkit before 13 gets.
  std::vector<Match> find(const llvm::Regex &Pattern) const;
  /// Such matches of CMake's `find_package(CUDA ...)`.
  std::vector<Match> findCudaPackage() const;
  /// The same test for one piece of the code.
  bool isInEffect(llvm::StringRef Part) const;
  bool isConditional(llvm::StringRef Part) const { return !conditionsAround(Part).empty(); }

  /// What comes before Part on its line and on the lines that this continues, and what follows it on its line.
  llvm::StringRef before(llvm::StringRef Part) const;
  llvm::StringRef after(llvm::StringRef Part) const;

  /// The edit that removes Part and the blanks on one side of it.
  Edit removal(llvm::StringRef Part) const;
  /// The edit that adds Lines after the line on which Part ends, with that line's indentation.
  Edit addition(llvm::StringRef Part, llvm::ArrayRef<std::string> Lines) const;

private:
  struct Arm {
    llvm::StringRef Test; ///< The line of its `if`.
    bool IsElse;
    llvm::StringRef Text;
  };
  void findArms();
  std::vector<const Arm *> conditionsAround(llvm::StringRef Part) const;

  std::string Code;
  std::vector<Arm> Arms;
};

/// From the start of First to the end of Last, which are pieces of one string.
inline llvm::StringRef through(llvm::StringRef First, llvm::StringRef Last) {
  return {First.begin(), size_t(Last.end() - First.begin())};
}
/// What lies between them.
inline llvm::StringRef between(llvm::StringRef First, llvm::StringRef Last) {
  return {First.end(), size_t(Last.begin() - First.end())};
}

/// An exact edit if it has a fix, and otherwise a warning.
Finding finding(Place At, const llvm::Twine &Message, std::vector<Edit> Fix = {});

} // namespace texmod::build
