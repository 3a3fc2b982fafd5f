#include "frontend/TokenLog.h"

#include "source/LegacyNames.h"
#include "source/Resources.h"

#include "clang/Lex/Lexer.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace texmod {

class TokenLog::Callbacks : public PPCallbacks {
public:
  Callbacks(TokenLog &Log, Preprocessor &PP) : Log(Log), PP(PP) {}

  void FileChanged(SourceLocation Loc, FileChangeReason Reason, SrcMgr::CharacteristicKind, FileID) override {
    const FileID Id = Log.SM.getFileID(Loc);
    const SourceFile *File = Log.fileOf(Id);
    Log.InLibrary = !File;
    if (!File || Reason != EnterFile)
      return;
    FileCoverage &Read = Log.Out.Text.Files[File];
    Read.Seen.resize(File->bytes().size() + 1);
    Read.Accounted.resize(File->bytes().size() + 1);
    Log.Skipped.try_emplace(Id);
    StringRef Folder = Log.SM.getFileManager().getCanonicalName(Log.SM.getFileEntryRefForID(Id)->getDir());
    Read.IsLinked |= Folder != llvm::sys::path::parent_path(File->path());
    if (!Read.IncludedAt)
      Read.IncludedAt = Log.expanded(Log.SM.getIncludeLoc(Id));
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const auto [Id, Begin] = Log.SM.getDecomposedLoc(Range.getBegin());
    if (const SourceFile *File = Log.fileOf(Id))
      Log.Skipped[Id].push_back({File, Begin, Log.SM.getFileOffset(Range.getEnd())});
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      missing(Hash, Name);
    else if (SrcMgr::isSystem(Kind) && !Log.InLibrary && Name.contains('.') &&
             (Name.contains('/') || !(Name.starts_with("cuda") || File->getName().starts_with("/usr/"))))
      Log.Out.Text.HasLibraryTemplates = true;
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (Log.SM.isWrittenInCommandLineFile(Name.getLocation()))
      Log.Out.Text.FlagMacros.insert(Name.getIdentifierInfo()->getName().str());
  }

  void MacroExpands(const Token &Invocation, const clang::MacroDefinition &Definition, SourceRange,
                    const MacroArgs *Arguments) override {
    const MacroInfo *Macro = Definition.getMacroInfo();
    if (Log.InLibrary || !Macro)
      return;
    Log.markSeen(Invocation.getLocation(), true);
    if (Place Name = Log.spelled(Macro->getDefinitionLoc()))
      ++Log.Out.Text.Expansions[Name];
    auto [Entry, IsNew] = Varies.try_emplace(Macro);
    if (IsNew)
      Entry->second = Log.isConfigurable(Macro->getDefinitionLoc());
    if (Entry->second) {
      Log.Configurable.insert(Log.SM.getExpansionLoc(Invocation.getLocation()));
      Log.Out.Text.HasOpenNames |= Macro->isObjectLike() && !PP.isParsingIfOrElifDirective() && standsForName(*Macro);
    }
    if (const std::optional<std::string> Value = PP.isParsingIfOrElifDirective() ? std::nullopt : pieceOf(*Macro))
      Log.Pieces[Log.SM.getExpansionLoc(Invocation.getLocation())].insert(
          {Invocation.getIdentifierInfo()->getName().str(), *Value, Entry->second});
    if (!Arguments)
      return;
    ArrayRef<Token> Body = Macro->tokens();
    for (size_t Index = 0; Index < Body.size(); ++Index) {
      const bool TakesFirst = Index > 0 && Body[Index - 1].isOneOf(tok::hashhash, tok::hash);
      const bool TakesLast = Index + 1 < Body.size() && Body[Index + 1].is(tok::hashhash);
      if (!(TakesFirst || TakesLast) || !Body[Index].getIdentifierInfo())
        continue;
      const int Parameter = Macro->getParameterNum(Body[Index].getIdentifierInfo());
      if (Parameter < 0 || (Index > 1 && Body[Index - 2].is(tok::comma) && Body[Index - 1].is(tok::hashhash)))
        continue; // `, ##__VA_ARGS__` pastes nothing.
      const Token *First = Arguments->getUnexpArgument(Parameter);
      const unsigned Count = MacroArgs::getArgLength(First);
      // The text of a whole expression may change, as in any check macro; a name by itself must not.
      if (Count == 0 || (Count > 1 && Index > 0 && Body[Index - 1].is(tok::hash)))
        continue;
      const Token &Taken = First[TakesFirst ? 0 : Count - 1];
      if (Taken.is(tok::identifier))
        Log.Consumed.push_back({Taken.getLocation(), Taken.getIdentifierInfo()});
    }
  }

private:
  void missing(SourceLocation At, StringRef Name) {
    if (!isLegacyHeader(Name))
      Log.Out.Text.MissingHeaders.push_back({Log.expanded(At), Name.str()});
  }

  static constexpr unsigned Deepest = 4; // A macro may name itself.

  /// What Macro comes to, if that is at most one token.
  std::optional<std::string> pieceOf(const MacroInfo &Macro, unsigned Depth = 0) const {
    if (!Macro.isObjectLike() || Macro.isBuiltinMacro() || Macro.getNumTokens() > 1)
      return std::nullopt;
    if (Macro.tokens_empty())
      return "";
    const IdentifierInfo *Name = Macro.tokens().front().getIdentifierInfo();
    const MacroInfo *Inner = Name && Depth < Deepest ? PP.getMacroInfo(Name) : nullptr;
    return Inner ? pieceOf(*Inner, Depth + 1) : PP.getSpelling(Macro.tokens().front());
  }

  /// As `Cached` and `double` do, and `(WARP * 4)` does not.
  bool standsForName(const MacroInfo &Macro, unsigned Depth = 0) const {
    return Depth == Deepest || any_of(Macro.tokens(), [&](const Token &Part) {
             const IdentifierInfo *Name = Part.getIdentifierInfo();
             if (const MacroInfo *Inner = Name ? PP.getMacroInfo(Name) : nullptr)
               return Log.spelled(Inner->getDefinitionLoc()) && standsForName(*Inner, Depth + 1);
             return Name && (!Name->isKeyword(Log.Language) || Part.isSimpleTypeSpecifier(Log.Language));
           });
  }

  TokenLog &Log;
  Preprocessor &PP;
  llvm::DenseMap<const MacroInfo *, bool> Varies;
};

TokenLog::TokenLog(Preprocessor &PP, FileReader Read, Facts &Out)
    : SM(PP.getSourceManager()), Language(PP.getLangOpts()), Read(std::move(Read)), Out(Out) {
  PP.addPPCallbacks(std::make_unique<Callbacks>(*this, PP));
  PP.setTokenWatcher([this](const Token &Next) {
    if (InLibrary)
      return;
    if (Next.is(tok::r_paren) && !Open.empty()) {
      Closing[Next.getLocation()] = Open.pop_back_val();
      return;
    }
    if (!Open.empty() && Open.back().First.isInvalid())
      Open.back().First = Next.getLocation();
    if (Next.is(tok::l_paren))
      Open.push_back({Next.getLocation(), {}});
    else if (Next.is(tok::identifier))
      Words.push_back({Next.getLocation(), Next.getIdentifierInfo()});
  });
}

const SourceFile *TokenLog::fileOf(FileID Id) const {
  auto [Entry, IsNew] = Files.try_emplace(Id, nullptr);
  if (!IsNew)
    return Entry->second;
  OptionalFileEntryRef File = SM.getFileEntryRefForID(Id);
  if (!File || SM.isLoadedFileID(Id) || SM.isInSystemHeader(SM.getLocForStartOfFile(Id)))
    return nullptr;
  llvm::SmallString<256> Path = File->getName();
  SM.getFileManager().makeAbsolutePath(Path);
  const SourceFile *Source = Read(Path);
  return Entry->second = Source && !isShimHeader(*Source) ? Source : nullptr;
}

bool TokenLog::isLibrary(SourceLocation Loc) const {
  return Loc.isInvalid() || !fileOf(SM.getFileID(SM.getExpansionLoc(Loc)));
}

bool TokenLog::isConfigurable(SourceLocation Loc) const {
  const Place At = spelled(Loc);
  if (!At)
    return SM.isWrittenInCommandLineFile(Loc);
  const Outline &Text = At.File->outline();
  const int Index = Text.at(At.Offset);
  return (Text.Tokens[Index].InDirective || Text.Tokens[Index].Macro != None) &&
         any_of(Text.armsAround(Index), [](const Branch *Arm) { return Arm->IsDefault && !Arm->IsGuard; });
}

Place TokenLog::spelled(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  auto [Id, Offset] = SM.getDecomposedSpellingLoc(Loc);
  const SourceFile *File = fileOf(Id);
  if (!File || Offset >= File->bytes().size())
    return {};
  while (File->bytes()[Offset] == '\\' && File->lineEnd(Offset) < File->bytes().size())
    Offset = File->lineEnd(Offset); // Clang counts a line splice just before a token as part of it.
  return {File, Offset};
}

std::vector<Place> TokenLog::includeStack(SourceLocation Loc) const {
  std::vector<Place> Stack;
  while (Loc = SM.getIncludeLoc(SM.getFileID(SM.getExpansionLoc(Loc))), Loc.isValid())
    if (Place Line = expanded(Loc))
      Stack.push_back(Line);
  return Stack;
}

unsigned TokenLog::countOpenings(SourceLocation Loc) const {
  return count_if(Closing, [&](const auto &Entry) {
    const SourceLocation Other = Entry.second.Open;
    return Other.isMacroID() && SM.getSpellingLoc(Other) == SM.getSpellingLoc(Loc) &&
           SM.getExpansionLoc(Other) == SM.getExpansionLoc(Loc);
  });
}

void TokenLog::markSeen(SourceLocation Loc, bool IsAccounted) {
  const Place At = spelled(Loc);
  if (!At)
    return;
  FileCoverage &Covered = Out.Text.Files.at(At.File);
  Covered.Seen.set(At.Offset);
  if (IsAccounted)
    Covered.Accounted.set(At.Offset);
}

void TokenLog::finish() {
  for (const auto &[Id, Ranges] : Skipped) {
    const std::vector<Branch> &Arms = fileOf(Id)->outline().Branches;
    llvm::BitVector &Taken = Out.Text.Files.at(fileOf(Id)).Arms;
    Taken.resize(Arms.size());
    auto Next = Ranges.begin();
    for (auto [Index, Arm] : enumerate(Arms)) {
      while (Next != Ranges.end() && Next->End <= Arm.Begin)
        ++Next;
      if (Next == Ranges.end() || Arm.Begin <= Next->Begin)
        Taken.set(Index);
    }
  }
}

unsigned TokenLog::length(SourceLocation Loc) const {
  return Lexer::MeasureTokenLength(SM.getSpellingLoc(Loc), SM, Language);
}

void TokenLog::chain(SourceLocation Loc, Edge Side, SmallVectorImpl<SourceLocation> &Found) const {
  if (Loc.isFileID()) {
    if (spelled(Loc))
      Found.push_back(Loc);
    return;
  }
  const CharSourceRange Origin = SM.getImmediateExpansionRange(Loc);
  if (SM.isMacroArgExpansion(Loc)) {
    chain(SM.getImmediateSpellingLoc(Loc), Side, Found);
  } else if (!SM.isWrittenInScratchSpace(SM.getSpellingLoc(Loc))) {
    if (spelled(Loc))
      Found.push_back(Loc);
  } else { // A paste, or one `>` of a `>>`.
    chain(Side == Start || !Origin.isTokenRange() ? Origin.getBegin() : Origin.getEnd(), Side, Found);
    return;
  }
  SourceLocation Outer;
  if (Side == Start ? SM.isAtStartOfImmediateMacroExpansion(Loc, &Outer)
                    : SM.isAtEndOfImmediateMacroExpansion(Loc.getLocWithOffset(int(length(Loc))), &Outer))
    chain(Outer, Side, Found);
}

llvm::SmallVector<SourceLocation, 4> TokenLog::chain(SourceLocation Loc, Edge Side) const {
  llvm::SmallVector<SourceLocation, 4> Found;
  if (Loc.isValid())
    chain(Loc, Side, Found);
  return Found;
}

Site TokenLog::between(SourceLocation First, SourceLocation Last) const {
  const Place From = spelled(First), To = spelled(Last);
  if (!From || From.File != To.File || From.Offset > To.Offset || SM.getFileID(First) != SM.getFileID(Last))
    return {};
  const Outline &Text = From.File->outline();
  Site Result;
  Result.Text = {From.File, From.Offset, SM.getFileOffset(SM.getSpellingLoc(Last)) + length(Last)};
  const int Index = Text.at(From.Offset);
  if (First.isMacroID() && Index < Text.size() && Text.Tokens[Index].Macro != None) {
    Result.Macro = Text.place(Text.Macros[Text.Tokens[Index].Macro].Name);
    Result.Expansion = SM.getFileID(First).getHashValue();
  }
  return Result;
}

Site TokenLog::token(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  return between(Loc, Loc);
}

/// Whether Text could be one macro argument, so that it does not run from one argument into the next.
static bool isBalanced(Span Text) {
  const Outline &File = Text.File->outline();
  const RawToken &First = File.Tokens[File.at(Text.Begin)];
  const int Last = File.at(Text.End - 1);
  const int Paren = File.Tokens[Last].Paren;
  return (File.text(Last) == ")" && Paren != None ? File.Tokens[Paren].Paren : Paren) == First.Paren;
}

Site TokenLog::range(SourceRange Range) const {
  for (SourceLocation First : chain(Range.getBegin(), Start))
    for (SourceLocation Last : chain(Range.getEnd(), End)) {
      const bool ThroughArguments = SM.isMacroArgExpansion(Range.getBegin()) && SM.isMacroArgExpansion(Range.getEnd());
      if (ThroughArguments &&
          SM.getImmediateExpansionRange(Range.getBegin()).getBegin() !=
              SM.getImmediateExpansionRange(Range.getEnd()).getBegin() &&
          spelled(First) == spelled(Range.getBegin()))
        continue; // The ends come from two arguments, so what lies between them is in the macro's body.
      if (Site Found = between(First, Last); Found && isBalanced(Found.Text))
        return Found;
    }
  return {};
}

std::vector<NameSite> TokenLog::names(SourceLocation Loc) const {
  std::vector<NameSite> Found;
  const llvm::SmallVector<SourceLocation, 4> Ends = chain(Loc, End);
  for (SourceLocation First : chain(Loc, Start))
    for (SourceLocation Last : Ends) {
      NameSite Name{between(First, Last)};
      if (!Name)
        continue;
      const Outline &Text = Name.Text.File->outline();
      const int Begin = Text.at(Name.Text.Begin), Final = Text.at(Name.Text.End - 1);
      const bool IsPaste = Begin != Final && Text.text(Final - 1) == "##";
      if (IsPaste)
        Name.Shape = Text.isParameter(Final) ? NameSite::EndsInParameter : NameSite::Plain;
      else if (Begin != Final && Text.closer(Begin + 1) != Final)
        continue; // Neither one token nor one invocation.
      else if (Begin != Final || Name.Text.begin() != spelled(Loc))
        Name.Shape = NameSite::Opaque;
      Found.push_back(Name);
    }
  return Found;
}

} // namespace texmod
