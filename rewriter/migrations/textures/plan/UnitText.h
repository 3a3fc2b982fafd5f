// Questions about the raw text of one unit's files.
#pragma once

#include "migrations/textures/plan/Program.h"

#include "llvm/ADT/StringSet.h"

#include <optional>

namespace texmod {

/// One token of one file.
struct Word {
  const Outline *Text = nullptr;
  int Index = None;

  const RawToken &token() const { return Text->Tokens[Index]; }
  llvm::StringRef spelling() const { return Text->text(Index); }
  llvm::StringRef before() const { return Text->text(Text->previous(Index)); }
  llvm::StringRef after() const { return Text->text(Text->next(Index)); }
  Place place() const { return Text->place(Index); }
  /// The name of the macro whose body holds it, if one does.
  llvm::StringRef macro() const { return token().Macro == None ? "" : Text->text(Text->Macros[token().Macro].Name); }
  /// The name of the function that it is an argument of.
  llvm::StringRef callee() const { return Text->text(Text->callee(Index)); }
  /// Whether it is the name in a declaration, going by the type before it.
  bool isDeclarator() const;
  /// Whether the function around it has a variable of its own by that name.
  bool isShadowed() const;
  static Word at(Place At) { return {&At.File->outline(), At.File->outline().at(At.Offset)}; }
};

class UnitText {
public:
  UnitText(const Program &Whole, int Unit);

  /// The live tokens that spell Name.
  const std::vector<Word> &mentions(llvm::StringRef Name);
  /// The name in a live #define of Name.
  std::optional<Word> macroNamed(llvm::StringRef Name) const;
  /// Where the text at Start ends up: itself, or the invocations of the macro that holds it. If Start was
  /// seen, only the ways that pass through unseen text count.
  std::vector<Word> destinations(Word Start, bool StartWasSeen);
  /// The parsed function whose definition holds Token.
  std::optional<From<FunctionDecl>> parsedFunction(Word Token) const;
  /// Whether Token is in a device function or its prototype; nothing if it is in no function.
  std::optional<bool> isOnDevice(Word Token);

private:
  bool marksDevice(llvm::StringRef Name);

  const Program &Whole;
  const Unit &Subject;
  llvm::StringMap<std::vector<Word>> Mentions;
  std::map<Place, From<FunctionDecl>> Definitions; ///< By where they start.
  llvm::StringMap<Word> Macros;
  llvm::StringSet<> DeviceMarks;
  llvm::StringMap<Word> Fragments; ///< For the name of a file that is included inside a function, that line.
};

} // namespace texmod
