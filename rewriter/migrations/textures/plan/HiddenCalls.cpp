// The part of HiddenText that finds calls and other mentions of functions.
#include "migrations/textures/plan/HiddenText.h"

using namespace llvm;

namespace texmod {

/// The `(` that follows the name at Index, past template arguments and a launch's configuration.
static int argumentList(const Outline &Text, int Index, bool IsLaunch) {
  int Next = Text.next(Index);
  if (Text.text(Next) == "<")
    Next = Text.next(Text.closer(Next));
  if (IsLaunch != (Text.text(Next) == "<<<"))
    return None;
  const int Level = Text.Tokens[Index].Paren;
  while (IsLaunch && Next != None && !(Text.text(Next - 1) == ">>>" && Text.Tokens[Next - 1].Paren == Level))
    Next = Text.text(Next) == ";" ? None : Text.next(Next);
  return Text.text(Next) == "(" ? Next : None;
}

bool HiddenText::hiddenCall(int Unit, Function &Subject, Word Token) {
  if (Whole.wasSeen(Token.place()) || isLost(Token.place()) || Subject.first().IsMethod || Token.isDeclarator() ||
      Token.before() == "::" || Token.isShadowed())
    return false;
  const bool IsLaunch = Subject.first().Runs == FunctionDecl::Kernel;
  const std::optional<From<FunctionDecl>> Caller = text(Unit).parsedFunction(Token);
  const int Paren = argumentList(*Token.Text, Token.Index, IsLaunch);
  if (!Caller || Paren == None || (*Caller)->HasInnerScopes || (*Caller)->Runs == FunctionDecl::HostDevice)
    return false;
  // With one function of that name, and no macro, the call can mean nothing else.
  const Facts &Found = Whole.facts(Caller->Parse);
  Call Record;
  for (auto [Local, D] : enumerate(Found.Functions)) {
    if (D.Name != Token.spelling())
      continue;
    if (&Whole.Functions[Whole.function(Caller->Parse, int(Local))] != &Subject ||
        !StringRef((*Caller)->Scope).starts_with(D.Scope))
      return false;
    Record.Callee = int(Local);
  }
  if (Record.Callee == None || text(Unit).macroNamed(Token.spelling()))
    return false;
  Record.Where = (*Caller)->Where;
  Record.Where.At = Token.place();
  Record.Function = int(Caller->Is - Found.Functions.data());
  Record.IsLaunch = IsLaunch;
  Record.HasArguments = Token.Text->text(Token.Text->next(Paren)) != ")";
  if (IsLaunch)
    Record.Stream = std::nullopt;
  Record.Paren.Text = Token.Text->span(Paren);
  Subject.Callers.push_back({&Whole.UnseenCalls.emplace_back(std::move(Record)), Caller->Parse});
  return true;
}

void HiddenText::functionMentions(int Unit, Function &Subject) {
  auto Block = [&](Word Token, bool WasSeen) {
    std::vector<Word> Ends = text(Unit).destinations(Token, WasSeen);
    if (!WasSeen && Ends.empty() && &Token.Text->File != Whole.Units[Unit].Main)
      Ends.push_back(Token);
    for (Word End : Ends)
      if (Subject.first().Runs != FunctionDecl::Device || text(Unit).isOnDevice(End).value_or(true))
        Subject.Obstacle = {End.place(), "is named in code that was not parsed"};
  };
  for (Word Token : text(Unit).mentions(Subject.first().Name))
    if ((Subject.first().IsMethod || (Token.before() != "." && Token.before() != "->")) &&
        !hiddenCall(Unit, Subject, Token))
      Block(Token, !isHidden(Token));
  if (const std::optional<Word> Macro = text(Unit).macroNamed(Subject.first().Name);
      Macro && Whole.expansions(Macro->place()).empty())
    Subject.Obstacle = {Macro->place(), "is a macro in another configuration"};
  StringRef Scope = StringRef(Subject.first().Scope).rtrim(':');
  // As in a typedef or a template's argument; a qualifier or a definition selects nothing for a parsed call.
  Subject.IsAlternative |= any_of(text(Unit).mentions(Scope.substr(Scope.rfind(':') + 1)), [&](Word Token) {
    return isHidden(Token) && !is_contained({"::", "{"}, Token.after());
  });
  std::set<Place> InMacros;
  for (const From<Call> &C : Subject.Callers)
    if (C->Paren.Macro && Whole.Parses[C.Parse].Unit == Unit)
      InMacros.insert(C->Paren.Text.begin());
  for (const From<FunctionDecl> &D : Subject.Declarations)
    if (D->Paren.Macro && Whole.Parses[D.Parse].Unit == Unit)
      InMacros.insert(D->Paren.Text.begin());
  for (Place Paren : InMacros)
    Block(Word::at(Paren), true);
}

void HiddenText::findCalls() {
  std::map<const SourceFile *, std::set<int>> DeclaredIn;
  for (auto [Id, Each] : enumerate(Whole.Functions))
    for (const From<FunctionDecl> &D : Each.Declarations)
      if (D->Runs != FunctionDecl::Host && !Whole.facts(D.Parse).Textures.empty())
        DeclaredIn[D->Where.At.File].insert(int(Id));
  for (auto [Index, Each] : enumerate(Whole.Units))
    for (const SourceFile *File : Each.Files)
      if (auto Found = DeclaredIn.find(File); Found != DeclaredIn.end())
        for (int Id : Found->second)
          functionMentions(int(Index), Whole.Functions[Id]);

  // A file that no unit includes may be the source of a generated header, or the header that a unit lacks.
  auto LacksHeader = [&](const From<FunctionDecl> &D) {
    const Facts &Found = Whole.facts(D.Parse);
    return !Found.Textures.empty() && (!Found.MissingHeaders.empty() || any_of(Found.Seen, [](const auto &Entry) {
      return any_of(Entry.first->outline().Includes, [](const IncludeLine &Line) { return Line.Name.empty(); });
    }));
  };
  auto Calls = [](const SourceFile &File, StringRef Name) {
    return any_of(File.mentions(Name), [&](int Index) {
      const Word Token{&File.outline(), Index};
      return is_contained({"(", "<", "<<<"}, Token.after()) || Token.before() == "&";
    });
  };
  for (auto [Index, Each] : enumerate(Whole.Units))
    for (Function &Subject : Each.Is == Unit::Orphan ? MutableArrayRef(Whole.Functions) : MutableArrayRef<Function>())
      if (Subject.first().Runs != FunctionDecl::Host && Calls(*Each.Main, Subject.first().Name) &&
          (Each.isPattern() || any_of(Subject.Declarations, LacksHeader)))
        functionMentions(int(Index), Subject);
}

} // namespace texmod
