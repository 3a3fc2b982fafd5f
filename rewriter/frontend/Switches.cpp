#include "frontend/Switches.h"

#include "frontend/TokenLog.h"

#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace texmod {
namespace {

/// A macro with this prefix holds the value that another is pinned to.
constexpr llvm::StringLiteral Holder = "TEXMOD_PIN_";

class PinSwitch : public PPCallbacks {
public:
  PinSwitch(const Pins &Pinned, Preprocessor &PP, const TokenLog &Log) : Pinned(Pinned), PP(PP), Log(Log) {}

  void FileChanged(SourceLocation Loc, FileChangeReason, SrcMgr::CharacteristicKind, FileID) override {
    // The main file is entered once before the holders are defined.
    const bool InUsersFile = !Log.isLibrary(Loc) && PP.isMacroDefined(Holder);
    if (InUsersFile == std::exchange(IsOn, InUsersFile))
      return;
    for (const auto &Entry : Pinned) {
      IdentifierInfo *Name = PP.getIdentifierInfo(Entry.first);
      if (InUsersFile)
        Saved[Name] = PP.getMacroInfo(Name);
      if (MacroInfo *Value =
              InUsersFile ? PP.getMacroInfo(PP.getIdentifierInfo((Holder + Entry.first).str())) : Saved[Name])
        PP.appendDefMacroDirective(Name, Value, Loc);
      else if (PP.isMacroDefined(Name))
        PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(Loc));
    }
  }

private:
  const Pins &Pinned;
  Preprocessor &PP;
  const TokenLog &Log;
  bool IsOn = false;
  llvm::DenseMap<IdentifierInfo *, MacroInfo *> Saved;
};

} // namespace

std::string pinDefinitions(const Pins &Pinned) {
  std::string Text = ("#define " + Holder + "\n").str();
  for (const auto &[Name, Value] : Pinned)
    if (Value.Number)
      Text +=
          ("#define " + Holder + Name + (Value.TakesArguments ? "(...) " : " ") + Twine(*Value.Number) + "\n").str();
  return Text;
}

void applyPins(const Pins &Pinned, Preprocessor &PP, const TokenLog &Log) {
  PP.addPPCallbacks(std::make_unique<PinSwitch>(Pinned, PP, Log));
}

MacroValues readSwitches(const std::set<std::string> &Names, Preprocessor &PP) {
  MacroValues Values;
  for (std::vector<std::string> Pending(Names.begin(), Names.end()); !Pending.empty();) {
    const std::string Name = std::move(Pending.back());
    Pending.pop_back();
    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    if (!Macro || Values.count(Name))
      continue;
    SmallVector<std::string> Tokens;
    for (const Token &Each : Macro->tokens())
      Tokens.push_back(PP.getSpelling(Each));
    const Condition &Body = Values[Name] = Condition::parse(SmallVector<StringRef>(Tokens.begin(), Tokens.end()));
    Body.forEachQuestion([&](Condition::Question, StringRef Other) { Pending.push_back(Other.str()); });
  }
  return Values;
}

} // namespace texmod
