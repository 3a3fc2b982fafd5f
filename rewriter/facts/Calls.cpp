// Facts about the calls and launches that join functions.
#include "facts/Collector.h"
#include "facts/Variation.h"
#include "source/LegacyNames.h"

#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace texmod {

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
  const auto *Default = dyn_cast<CXXDefaultArgExpr>(Code);
  const clang::FunctionDecl *Callee = Construction ? Construction->getConstructor() : Called.Target;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Called.Target);
  const bool IsIndirect = Called && (Callee ? Method && nameOf(Method->getParent()) == "function"
                                            : !Called.Whole->isInstantiationDependent());
  const bool HandsOnTexture = Callee && spaceOf(*Callee) == FunctionDecl::Host && !isFetchFunction(Called.Name) &&
                              any_of(Called.Arguments, [](const Expr *Argument) {
                                return !Argument->getType().isNull() && refersToLegacyType(Argument->getType());
                              });
  if (IsIndirect || HandsOnTexture || (Callee && mayBind(*Callee)) || (Default && mayBind(Default->getExpr())))
    return true;
  return any_of(Code->children(), [&](const Stmt *Child) { return mayBind(Child); });
}

bool Collector::mayBind(const clang::FunctionDecl &Function) {
  if (Log.isLibrary(Function.getLocation()))
    return false;
  if (auto [Known, IsNew] = Binders.try_emplace(&Function, false); !IsNew)
    return Known->second;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const clang::FunctionDecl *Body = nullptr;
  bool Binds = Method && Method->isVirtual() && any_of(Written, [&](const clang::FunctionDecl *Other) {
                 return Other->getDeclName() == Function.getDeclName() && mayBind(Other->getBody());
               });
  if (!Function.hasBody(Body)) // Another unit can bind what it can name.
    Binds |=
        !Function.isDefaulted() && !(Method && Method->isConst()) && any_of(Out.Textures, [&](const TextureDecl &D) {
          return D.Storage == TextureDecl::Extern || (D.IsExported && Out.IsRdc && !Method);
        });
  else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Body))
    Binds |= any_of(Constructor->inits(), [&](const CXXCtorInitializer *Each) { return mayBind(Each->getInit()); });
  // The text shows a bind in a branch that was not parsed.
  const Site Text = Body ? Log.range(Body->getSourceRange()) : Site();
  Binds |= (Text && Text.Text.text().contains("cudaBind")) || (Body && mayBind(Body->getBody()));
  return Binders[&Function] = Binds;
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
  if (Record.Paren && !Out.Textures.empty())
    Record.Varies = opennessOf(View, Record.Paren, Path, Log);
  if (Record.Paren && !isSteadyList(Record.Paren, Open, Record.HasArguments, Log))
    Record.Escape = "is called with an argument list that is empty in some configurations only";
  // Arguments that go in at a macro's invocation serve each of its definitions.
  if (Record.Paren && !(Record.Variadic && Log.token(Loc) && !Log.token(Loc).Macro) &&
      mayNameOther(Loc, Record.Paren, Log))
    Record.Escape = "is called through text that differs between configurations";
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
