// Facts about functions, and about the calls and launches that join them.
#include "facts/Collector.h"
#include "source/LegacyNames.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace texmod {

int Collector::functionIndex(const clang::FunctionDecl &Function) const {
  auto Found = FunctionAt.find(Function.getLocation());
  if (Found == FunctionAt.end())
    Found = FunctionAt.find(origin(Function).getLocation());
  return Found == FunctionAt.end() ? None : Found->second;
}

static std::string obstacleOf(const clang::FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (isa<CXXConstructorDecl>(Function))
    return "is a constructor";
  if (isa<CXXDestructorDecl>(Function))
    return "is a destructor";
  if (!Function.getIdentifier())
    return "is an operator";
  // In a template whose base is dependent, only an instantiation shows that a method overrides.
  if (Method && Method->isVirtual())
    return "is virtual";
  if (Function.getName() == "begin" || Function.getName() == "end")
    return "may be called by a range-for loop";
  if (Function.isInvalidDecl())
    return "has a declaration that could not be parsed";
  return Function.getFunctionTypeLoc() ? "" : "is declared through a typedef";
}

static bool hasInnerScopes(const Stmt *Body) {
  llvm::SmallVector<const Stmt *, 32> Pending = {Body};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    const auto *Declared = dyn_cast<DeclStmt>(S);
    if (isa<LambdaExpr>(S) || (Declared && any_of(Declared->decls(), llvm::IsaPred<CXXRecordDecl>)))
      return true;
    Pending.append(S->child_begin(), S->child_end());
  }
  return false;
}

void Collector::recordFunction(const clang::FunctionDecl &Function) {
  FunctionDecl &Record = Out.Functions.emplace_back();
  Record.Name = Function.getNameAsString();
  Record.Scope = scopeOf(Function);
  Record.Where = position(Function.getLocation());
  Record.First = functionIndex(origin(Function));
  Record.Runs = spaceOf(Function);
  Record.IsDefinition = Function.doesThisDeclarationHaveABody();
  Record.IsMethod = isa<CXXMethodDecl>(Function);
  Record.IsExternC = Function.isExternC();
  Record.Obstacle = obstacleOf(Function);
  if (Record.First == None) {
    Record.First = int(Out.Functions.size()) - 1;
    Record.Obstacle = "is declared in a library's header";
  }
  if (Function.isExternallyVisible() && !Function.isInvalidDecl())
    Record.LinkName = Record.IsExternC
                          ? Record.Name
                          : Record.Scope + Record.Name + Function.getType().getCanonicalType().getAsString();
  if (!Record.LinkName.empty() &&
      (refersToLegacyType(Function.getReturnType()) || any_of(Function.parameters(), [](const ParmVarDecl *Parameter) {
         return refersToLegacyType(Parameter->getType());
       })))
    Out.LegacyLinkage.insert(Record.LinkName);
  if (const Site Whole = Log.range(Function.getSourceRange()); Record.IsDefinition && Whole && !Whole.Macro)
    Record.Extent = Whole.Text;

  Record.MinArguments = Function.getMinRequiredArguments();
  Record.MaxArguments = Function.getNumParams();
  if (Function.isVariadic() || any_of(Function.parameters(), [](const ParmVarDecl *P) { return P->isParameterPack(); }))
    Record.MaxArguments = std::numeric_limits<int>::max();
  if (Function.getNumParams() > 0) {
    const QualType First = Function.getParamDecl(0)->getType().getNonPackExpansionType().getNonReferenceType();
    Record.TakesAnyFirst = isa<TemplateTypeParmType>(First.getCanonicalType());
  }
  if (Record.Runs == FunctionDecl::Host)
    return;
  FunctionNames.insert(Record.Name);
  Record.IsFoundByType =
      Record.IsMethod ||
      (Record.Runs != FunctionDecl::Kernel && any_of(Function.parameters(), [&](const ParmVarDecl *P) {
         const clang::Type *Type = P->getType().getNonReferenceType()->getPointeeOrArrayElementType();
         const TagDecl *Class = Type->getAsTagDecl();
         return Class ? !Log.isLibrary(Class->getLocation())
                      : isa<TemplateSpecializationType>(Type->getCanonicalTypeInternal()) &&
                            !legacyType(QualType(Type, 0));
       }));
  Record.HasInnerScopes = Record.IsDefinition && !Out.Textures.empty() && hasInnerScopes(Function.getBody());
  if (const FunctionTypeLoc Type = Function.getFunctionTypeLoc()) {
    Record.Paren = Log.token(Type.getLParenLoc());
    const SourceLocation First = Log.Closing.lookup(Type.getRParenLoc()).First;
    if (Function.getNumParams() == 0 && !Function.isVariadic() && First.isValid()) {
      const Site Void = Log.token(First);
      Record.Void = Void.Text;
      if (!Void || Void.Text.File != Record.Paren.Text.File || Void.Expansion != Record.Paren.Expansion)
        Record.Paren = {};
    }
    Record.HasParameters = Function.getNumParams() != 0 || Function.isVariadic();
  }
}

/// Runtime calls that take a kernel but never see its arguments.
static bool ignoresSignature(StringRef Name) {
  return Name.starts_with("cudaFuncSet") || Name.starts_with("cudaFuncGetAttr") || Name.starts_with("cudaOccupancy");
}

/// Whether the function named at the end of Path is only handed to such a call.
static bool isOnlyQueried(const Trail &Path) {
  int Depth = Path.wrapper(Path.last());
  for (;; Depth = Path.wrapper(Depth - 1)) {
    const auto *Cast = Path.get<ExplicitCastExpr>(Depth - 1);
    const auto *Address = Path.get<UnaryOperator>(Depth - 1);
    if (!(Cast && Cast->getType()->isVoidPointerType()) && !(Address && Address->getOpcode() == UO_AddrOf))
      break;
  }
  return ignoresSignature(viewCall(Path.get<Stmt>(Depth - 1)).Name);
}

static std::optional<std::string> streamOf(const Expr &Launch, const Site &Paren, const TokenLog &Log,
                                           const ASTContext &AST) {
  const auto *Resolved = dyn_cast<CUDAKernelCallExpr>(&Launch);
  if (!Resolved || !Resolved->getConfig())
    return std::nullopt;
  const CallExpr &Config = *Resolved->getConfig();
  if (Config.getNumArgs() < 4 || isa<CXXDefaultArgExpr>(Config.getArg(3)))
    return "";
  const Site Text = Log.range(Config.getArg(3)->getSourceRange());
  if (!Text || Text.Expansion != Paren.Expansion || Config.getArg(3)->HasSideEffects(AST))
    return std::nullopt;
  return Text.Text.text().str();
}

/// Whether Code, or a function of this unit that it calls, binds a texture or touches its fields.
bool Collector::mayBind(const Stmt *Code) {
  if (!Code)
    return false;
  const CallView Called = viewCall(Code);
  const auto *Member = dyn_cast<MemberExpr>(Code);
  const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (isLegacyFunction(Called.Name) || (Field && isLegacyStruct(Field->getParent())))
    return true;
  const auto *Construction = dyn_cast<CXXConstructExpr>(Code);
  const clang::FunctionDecl *Callee = Construction ? Construction->getConstructor() : Called.Target;
  if (Callee && Callee->hasBody(Callee) && !Log.isLibrary(Callee->getLocation())) {
    if (Binders.try_emplace(Callee, false).second) {
      const bool Binds = mayBind(Callee->getBody());
      Binders[Callee] = Binds;
    }
    if (Binders[Callee])
      return true;
  }
  return any_of(Code->children(), [&](const Stmt *Child) { return mayBind(Child); });
}

void Collector::functionMention(const Expr &Mention, const clang::FunctionDecl &Callee, SourceLocation Loc,
                                const Trail &Path, std::vector<Call> &Into) {
  const int Target = spaceOf(Callee) == FunctionDecl::Host ? None : functionIndex(Callee);
  const int Depth = Path.wrapper(Path.last());
  const CallView View = viewCall(Path.get<Stmt>(Depth - 1));
  const bool IsCalled = View && View.Callee == &Mention;
  // A call in a template may go to a host function too, which then must not be given an argument.
  const bool MayShareCall = IsCalled && Path.Instantiations != 0 && FunctionNames.contains(nameOf(&Callee));
  if ((Target == None && !MayShareCall) || (!IsCalled && isOnlyQueried(Path)))
    return;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee); Method && Method->isVirtual() && Target != None)
    Out.Functions[Target].Obstacle = "is virtual";
  const auto *Around = Path.innermost<clang::FunctionDecl>();
  // An operator's call is never edited, so one record for each caller is enough.
  const SourceLocation Key = isa_and_nonnull<CXXOperatorCallExpr>(View.Whole) && IsCalled ? SourceLocation() : Loc;
  if (!CallsSeen.insert({Key, &Into == &Tentative ? -2 - Target : Target, Around ? functionIndex(*Around) : None})
           .second)
    return;

  Call &Record = Into.emplace_back(Call{context(Loc, Path)});
  Record.Callee = Target;
  Record.Instance = Loc.getRawEncoding();
  Record.IsLaunch = spaceOf(Callee) == FunctionDecl::Kernel;
  if (!IsCalled || Path.get<SubstNonTypeTemplateParmExpr>(Depth - 1)) {
    Record.Escape = "is used through a pointer";
    return;
  }
  const auto Parens = Log.Closing.find(View.Whole->getEndLoc());
  if (Parens == Log.Closing.end() || isa<CXXOperatorCallExpr>(View.Whole)) {
    Record.Escape = "is called in a way that could not be parsed";
    return;
  }
  const auto [Open, First] = Parens->second;
  Record.Paren = Log.token(Open);
  Record.Whole = Log.range(View.Whole->getSourceRange());
  Record.HasArguments = First.isValid();
  if (Record.IsLaunch)
    Record.Stream = streamOf(*View.Whole, Record.Paren, Log, AST);
  // Arguments are evaluated in no fixed order, so the object could be taken before that bind.
  if (Record.IsLaunch && any_of(View.Arguments, [&](const Expr *Argument) { return mayBind(Argument); }))
    Record.Escape = "is launched with an argument that may bind a texture";
  const bool ListIsOwnArgument = Log.SM.isMacroArgExpansion(Open) && Log.SM.isAtStartOfImmediateMacroExpansion(Open);
  if (ListIsOwnArgument && Log.countOpenings(Open) > 1)
    Record.Escape = "is called with an argument list that a macro uses twice";
  if (Record.Paren.Macro && First.isValid()) {
    const Outline &Text = Record.Paren.Text.File->outline();
    const int Next = Text.at(Record.Paren.Text.End);
    const MacroDefinition &Macro = Text.Macros[Text.Tokens[Next - 1].Macro];
    auto IsPack = [&](int Index) { return Text.text(Index) == "__VA_ARGS__"; };
    if (IsPack(Next) && count_if(llvm::seq(Macro.Body, Macro.End), IsPack) == 1 && Log.SM.isMacroArgExpansion(First))
      if (const SourceLocation Argument = Log.SM.getImmediateSpellingLoc(First); Argument.isFileID())
        Record.Variadic = Log.token(Argument);
  }
}

/// The `(` of the explicit instantiation whose name is the token at Index, if it is one.
static int instantiationParen(const Outline &Text, int Index) {
  int Start = Text.statementStart(Index), Next = Text.next(Index);
  if (Text.text(Start) == "extern")
    Start = Text.next(Start);
  if (Text.text(Next) == "<")
    Next = Text.next(Text.closer(Next));
  return Text.text(Start) == "template" && Text.text(Text.next(Start)) != "<" && Text.text(Next) == "(" ? Next : None;
}

/// Clang keeps no node for `template void f<int>(int);`, but its parameter list must change with the template's.
void Collector::recordInstantiations() {
  const size_t Count = Out.Functions.size();
  for (const TokenLog::Word &Word : Log.Words) {
    if (Out.Textures.empty() || !FunctionNames.contains(Word.Name->getName()) || Accounted.contains(Word.Loc))
      continue;
    Site Paren = Log.token(Word.Loc);
    const Outline *Text = Paren ? &Paren.Text.File->outline() : nullptr;
    const int Open = Text ? instantiationParen(*Text, Text->at(Paren.Text.Begin)) : None;
    std::set<int> Templates;
    for (const FunctionDecl &D : ArrayRef(Out.Functions).take_front(Open == None ? 0 : Count))
      if (D.Name == Word.Name->getName())
        Templates.insert(D.First);
    if (Templates.size() != 1)
      continue;
    FunctionDecl Record = Out.Functions[*Templates.begin()];
    Record.Where = position(Word.Loc);
    Record.Scope = Record.IsMethod || Text->text(Text->at(Paren.Text.Begin) - 1) == "::" ? "" : Record.Scope;
    Record.IsDefinition = false;
    Record.Extent = {};
    Paren.Text = Text->span(Open);
    Record.Paren = Paren;
    Record.Void = Text->text(Open + 1) == "void" && Text->text(Open + 2) == ")" ? Text->span(Open + 1) : Span();
    Record.HasParameters = !Record.Void && Text->text(Open + 1) != ")";
    Out.Functions.push_back(std::move(Record));
    Accounted.insert(Word.Loc);
  }
}

void Collector::finishCalls() {
  for (auto [Candidate, Loc] : zip(Tentative, TentativeAt))
    if (!Resolved.contains(Loc))
      Out.Calls.push_back(std::move(Candidate));
  if (Out.Textures.empty())
    return;
  walkLibraryCalls(AST, Log, [&](const clang::FunctionDecl &Caller, const clang::FunctionDecl &Callee) {
    if (const int Index = functionIndex(Callee); Index != None && Out.Functions[Index].Obstacle.empty())
      Out.Functions[Index].Obstacle = "is called by the library function '" + Caller.getNameAsString() + "'";
  });
}

} // namespace texmod
