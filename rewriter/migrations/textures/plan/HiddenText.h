// Finds what the parser did not see: inactive branches, unexpanded macros, strings, and code lost to errors.
#pragma once

#include "migrations/textures/plan/UnitText.h"

namespace texmod {

class HiddenText {
public:
  explicit HiddenText(Program &Whole);

  /// Adds the declarations of textures, and plans the edits of types.
  void findDeclarations(std::vector<Declaration> &All);
  /// Adds the uses of textures, and the obstacles that calls and prototypes put before functions.
  void findMentions();

private:
  // HiddenText.cpp
  UnitText &text(int Unit);
  bool isLost(Place At) const { return Lost.count(At) != 0; }
  bool isHidden(Word Token) const { return !Whole.wasSeen(Token.place()) || isLost(Token.place()); }
  void refuseForError(int Unit, Place At, const llvm::Twine &Why);
  void hiddenType(int Unit, Word Type, std::vector<Declaration> &All);
  void hiddenVariables(int Unit, Word Type, int TypeEnd, std::vector<Declaration> &All);
  void findLostNames();
  void findBlindCalls();

  // HiddenUses.cpp
  void findUses();
  void textureMentions(int Unit, Texture &Subject, bool NameIsShared);
  void pastedMentions(int Unit, llvm::ArrayRef<int> Textures);
  /// A macro that was expanded may be invoked in hidden text too.
  void hiddenInvocations(Texture &Subject);
  void followMacros(int Unit, Texture &Subject, Word Token, bool WasSeen, HiddenUse &Use);

  // HiddenCalls.cpp
  void findCalls();
  void functionMentions(int Unit, Function &Subject);
  /// Records the call at Token, if its meaning is beyond doubt.
  bool hiddenCall(int Unit, Function &Subject, Word Token);

  // HiddenSymbols.cpp
  void findSymbols();
  /// Units are those that read the string at Token.
  void namesInString(Word Token, const std::set<int> &Units);

  Program &Whole;
  std::vector<std::unique_ptr<UnitText>> Texts;
  std::set<Place> Lost; ///< Words that every parse which reached them lost to an error.
};

} // namespace texmod
