// Facts about the expressions that name a texture or one of its fields.
#include "frontend/Collector.h"

#include "frontend/Variation.h"
#include "source/Assembly.h"
#include "source/LegacyNames.h"

#include "llvm/Support/Regex.h"

using namespace clang;

namespace texmod {

void Collector::textureMention(const Expr &Mention, TextureDeclId Texture, SourceLocation Loc, const Trail &Path) {
  Accounted.insert(Loc);
  if (Out.Textures[Texture].IsArray)
    return arrayMention(Mention, Texture, Loc, Path);
  const std::string &Name = Out.Textures[Texture].Name;
  int Depth = Path.wrapper(Path.last());
  const auto *Unary = Path.get<UnaryOperator>(Depth - 1);
  const bool IsAddress = Unary && Unary->getOpcode() == UO_AddrOf;
  if (IsAddress)
    Depth = Path.wrapper(Depth - 1);
  const CallView Around = viewCall(Path.get<Stmt>(Depth - 1));
  const bool IsField = Path.get<MemberExpr>(Depth - 1) || Path.get<CXXDependentScopeMemberExpr>(Depth - 1);
  const bool IsApi = isLegacyFunction(Around.Name), IsFetch = isFetchFunction(Around.Name);
  const bool IsHostForm = IsField || IsApi || IsAddress;
  const FunctionDecl::Space Space = spaceAt(Path);

  if (Around.IsUndeclared && !IsApi && !IsFetch && !Out.Errors.empty())
    Out.Doubts.push_back({Doubt::UndeclaredCallee, Log.visible(Loc), Around.Name.str()});
  if (IsFetch || (Space != FunctionDecl::Host && !IsHostForm))
    return deviceUse(Mention, Texture, Loc, Path);
  if (Space == FunctionDecl::Device || Space == FunctionDecl::Kernel)
    return refuse(Reason::FieldOnDevice, Loc, {Name});

  // `right = left` copies the sampler fields, and not the binding.
  if (const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(Around.Whole);
      Operator && Operator->getOperator() == OO_Equal && legacyType(Operator->getArg(0)->getType()))
    return Out.HostUses.push_back({HostUse::Write, Texture, {}, Log.visible(Loc), /*MayFilter=*/true});
  if (Around.Target && !IsApi && Log.isLibrary(Around.Target->getLocation()) &&
      any_of(origin(*Around.Target).parameters(),
             [](const ParmVarDecl *P) { return refersToLegacyType(P->getType()); }))
    return refuse(Reason::PassedToLibrary, Loc, {Name, Around.Name});

  if (IsAddress && is_contained({"memset", "memcpy", "memmove", "bzero"}, Around.Name) &&
      Around.Arguments.front() == Path.get<Expr>(Depth))
    return refuse(Reason::Overwritten, Loc, {Name});

  // By value from the host to a function whose parameter becomes a handle.
  if (Around.Target && spaceOf(*Around.Target) != FunctionDecl::Host && !IsAddress && !Log.isLibrary(Around.NameLoc) &&
      !Log.isLibrary(Around.Target->getLocation()) && !IsApi)
    retype(Retyping::DeviceArgument, Mention);
  const auto *Function = Path.innermost<clang::FunctionDecl>();
  Out.HostUses.push_back({IsApi     ? HostUse::Api
                          : IsField ? HostUse::Read
                                    : HostUse::Escapes,
                          Texture, Function ? functionOf(*Function) : FunctionDeclId(), Log.visible(Loc)});
}

/// Whether the toolkit's function for plain objects does what this call did.
static bool suitsPlainObject(const CallView &Fetch, const ASTContext &AST) {
  if (Fetch.Name.starts_with("tex")) {
    const auto *Reference = dyn_cast<DeclRefExpr>(Fetch.Callee);
    const auto *Overloads = dyn_cast<OverloadExpr>(Fetch.Callee);
    return Fetch.Name != "tex2Dgather" && !(Reference && Reference->hasExplicitTemplateArgs()) &&
           !(Overloads && Overloads->hasExplicitTemplateArgs());
  }
  static const llvm::Regex Moved("^(((un)?signed )?(char|short|int)|float|(unsigned )?long long|"
                                 "(u?(char|short|int)|float)[124]|u?longlong[12])$");
  const TemplateArgumentList *Arguments = Fetch.Target ? Fetch.Target->getTemplateSpecializationArgs() : nullptr;
  return Arguments && Moved.match(Arguments->get(0).getAsType().getAsString(AST.getPrintingPolicy()));
}

/// A parameter would tie `impl::table` to one of the textures of that name. With slots, the lookup stays as it is.
static void openNamesakes(Table<TextureDecl> &Textures, TextureDeclId Named) {
  auto Namesakes =
      llvm::make_filter_range(Textures, [&](const TextureDecl &D) { return D.Name == Textures[Named].Name; });
  if (any_of(Namesakes, [&](const TextureDecl &D) { return D.First != Named; }))
    for (TextureDecl &D : Namesakes)
      D.NameIsOpen = true;
}

void Collector::deviceUse(const Expr &Mention, TextureDeclId Texture, SourceLocation Loc, const Trail &Path) {
  if (Path.innermost<SubstNonTypeTemplateParmExpr>() && Log.token(Loc) &&
      Log.token(Loc).Text.text() != Out.Textures[Texture].Name)
    return refuse(Reason::TemplateArgument, Loc, {Out.Textures[Texture].Name});
  const int Depth = Path.wrapper(Path.last());
  const CallView Fetch = viewCall(Path.get<Stmt>(Depth - 1));
  const bool IsToolkits = !Fetch.Target || Log.isLibrary(Fetch.Target->getLocation());
  bool IsFetched = isFetchFunction(Fetch.Name) && IsToolkits && suitsPlainObject(Fetch, AST);
  Site FetchName;
  if (IsFetched && !Out.Textures[Texture].IsSurface) {
    FetchName = Log.token(Fetch.NameLoc);
    // The name must stand with its own parenthesis, or the macro around it may serve other textures too.
    const Site Name = Log.token(Loc);
    IsFetched = FetchName && Name && FetchName.Text.File == Name.Text.File && FetchName.Expansion == Name.Expansion &&
                Fetch.Name == FetchName.Text.text();
  }

  auto [Entry, IsNew] = UseAt.try_emplace({Loc, Texture}, Out.Uses.size());
  if (!IsNew) {
    Out.Uses[Entry->second].IsFetched &= IsFetched;
    return;
  }
  DeviceNames.insert(Loc);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Mention); Name && mayFindOther(*Name, Path, Log))
    openNamesakes(Out.Textures, Texture);
  Use &Record = Out.Uses.emplace_back(Use{context(Loc, Path)});
  Record.Texture = Texture;
  Record.Names = Log.names(Loc);
  Record.Pieces = piecesOf(Out.Textures[Texture].Name, Loc, Log);
  Record.Whole = Log.range(Mention.getSourceRange());
  Record.IsQualified = Mention.getBeginLoc() != Loc;
  Record.InMacro = Loc.isMacroID();
  Record.IsFetched = IsFetched;
  Record.Fetch = FetchName;
}

/// `asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [table, {%4}];" : ...)`
void Collector::assembly(const AsmStmt &Statement, const Trail &Path) {
  const SourceLocation Loc = Statement.getAsmLoc();
  Log.markSeen(Loc, true);
  const Site Keyword = Log.token(Loc);
  const std::optional<Assembly> Ptx = Keyword ? Assembly::at(Word::at(Keyword.Text.begin())) : std::nullopt;
  const std::vector<StringRef> Names = Ptx ? Ptx->imageNames() : std::vector<StringRef>();
  if (Names.size() != 1 || !Ptx->HasOutputList || Ptx->textOf(Names.front()).text() != Names.front())
    return;
  const auto Found = find_if(
      Out.Textures, [&](const TextureDecl &D) { return D.Name == Names.front() && D.Scope.empty() && !D.IsArray; });
  if (Found == Out.Textures.end() || !UseAt.try_emplace({Loc, Found->First}, Out.Uses.size()).second)
    return;
  Use &Record = Out.Uses.emplace_back(Use{context(Loc, Path)});
  Record.Texture = Found->First;
  Record.InMacro = Loc.isMacroID();
  Record.IsFetched = true;
  auto Beside = [&](Span Text) { return Site{Text, Keyword.Macro, Keyword.Expansion}; };
  Record.Ptx = {Beside(Ptx->textOf(Names.front())), Beside(Ptx->InputsEnd), Ptx->Operands, Ptx->HasInputList,
                Ptx->HasInputs};
}

static bool holdsReference(const Stmt *Code) {
  const auto *Value = dyn_cast_or_null<Expr>(Code);
  if (!Value || Value->getType().isNull())
    return false;
  return refersToLegacyType(Value->getType()) || (Value->isTypeDependent() && !Value->containsErrors()) ||
         (!isa<OverloadExpr>(Value) && any_of(Value->children(), holdsReference));
}

static SmallVector<const NamedDecl *> candidatesOf(const Expr &Callee) {
  if (const auto *Overloads = dyn_cast<OverloadExpr>(&Callee))
    return SmallVector<const NamedDecl *>(Overloads->decls());
  const auto *Reference = dyn_cast<DeclRefExpr>(&Callee);
  return SmallVector<const NamedDecl *>(Reference ? 1 : 0, Reference ? Reference->getDecl() : nullptr);
}

void Collector::apiCall(const CallView &Called, const Trail &Path) {
  if (isLegacyFunction(Called.Name) && Called.Whole->containsErrors() && none_of(Called.Arguments, holdsReference))
    Out.Doubts.push_back({Doubt::BlindCall, Log.visible(Called.NameLoc)});
  if (Called.Name.starts_with("surf") && isFetchFunction(Called.Name) && isa<RecoveryExpr>(Called.Whole) &&
      any_of(Called.Arguments, holdsReference) && Out.Text.MissingHeaders.empty() &&
      none_of(Called.Arguments, [](const Expr *Argument) { return Argument->containsErrors(); }))
    refuse(Reason::SizedSurfaceCall, Called.NameLoc, {Called.Name});
  // An earlier run gave the callee a parameter for a texture, and did not see this call.
  if (isa<RecoveryExpr>(Called.Whole))
    for (const NamedDecl *Candidate : candidatesOf(*Called.Callee))
      if (const clang::FunctionDecl *Callee = Candidate->getAsFunction();
          Callee && Callee->getNumParams() > Called.Arguments.size() &&
          MigratedNames.contains(nameOf(Callee->getParamDecl(0))))
        refuse(Reason::MigratedWithout, Called.NameLoc, {nameOf(Callee->getParamDecl(0))});
  if (Called.Target && spaceOf(*Called.Target) == FunctionDecl::HostDevice && spaceAt(Path) == FunctionDecl::Host &&
      legacyType(Called.Target->getReturnType().getNonReferenceType()) && !Log.isLibrary(Called.Target->getLocation()))
    refuse(Reason::ReturnedToBothSides, Called.NameLoc, {Called.Name});
}

/// Whether a later statement of the same block binds Texture before anything is launched or called with it.
bool Collector::isBoundNext(TextureDeclId Texture, const Trail &Path) const {
  int Depth = Path.last();
  while (Depth > 0 && Path.get<Stmt>(Depth) && !Path.get<CompoundStmt>(Depth - 1))
    --Depth;
  const auto *Block = Path.get<CompoundStmt>(Depth - 1);
  if (!Block || !Texture)
    return false;
  for (const Stmt *Later : make_range(std::next(find(Block->body(), Path.get<Stmt>(Depth))), Block->body_end())) {
    if (isa<IfStmt, SwitchStmt>(Later))
      return false;
    llvm::SmallVector<const Stmt *, 16> Pending = {Later};
    while (!Pending.empty()) {
      const Stmt *S = Pending.pop_back_val();
      if (!S)
        continue;
      if (isa<CUDAKernelCallExpr>(S))
        return false;
      const CallView Bind = viewCall(S);
      if (Bind.Name.starts_with("cudaBindTexture") && any_of(Bind.Arguments, [&](const Expr *Argument) {
            const auto *Address = dyn_cast<UnaryOperator>(Argument->IgnoreParenImpCasts());
            const auto *Named =
                dyn_cast<DeclRefExpr>((Address ? Address->getSubExpr() : Argument)->IgnoreParenImpCasts());
            return Named && textureOf(Named->getDecl()) == Texture;
          }))
        return true;
      Pending.append(S->child_begin(), S->child_end());
    }
  }
  return false;
}

/// Whether a sampler field, read by the node at Depth, converts there as its value did.
static bool convertsHere(const Trail &Path, int Depth) {
  const Stmt *Parent = Path.get<Stmt>(Depth - 1);
  if (const auto *Variable = Path.get<VarDecl>(Depth - 1))
    return !Variable->getType()->getContainedAutoType() && !Variable->getType()->isReferenceType();
  if (const auto *Called = dyn_cast_or_null<CallExpr>(Parent)) {
    const clang::FunctionDecl *Target = Called->getDirectCallee();
    return Target && !Target->isVariadic() && !Target->getPrimaryTemplate() && !isa<CXXOperatorCallExpr>(Called);
  }
  return isa_and_nonnull<BinaryOperator, UnaryOperator, IfStmt, SwitchStmt, WhileStmt, UnaryExprOrTypeTraitExpr>(
      Parent);
}

/// The elements of `addressMode` become objects that report a write, so no plain reference can bind to one.
void Collector::loopOverField(const CXXForRangeStmt &Loop) {
  const VarDecl &Element = *Loop.getLoopVariable();
  const auto Reference = Element.getTypeSourceInfo()->getTypeLoc().getAs<LValueReferenceTypeLoc>();
  if (Reference && !Element.getType()->getContainedAutoType() &&
      !Element.getType()->getPointeeType().isConstQualified())
    retype(Retyping::LoopVariable, Log.range(Reference.getPointeeLoc().getSourceRange()), Element.getLocation());
}

void Collector::fieldMention(const MemberExpr &Member, const Trail &Path) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field || Field->getName() == "channelDesc")
    return;
  if (!isLegacyStruct(Field->getParent())) {
    // Another instantiation may read a texture's field here, and want `.raw()`.
    if (const Site Text = Path.Instantiations != 0 && is_contained(samplerFields(), nameOf(Field))
                              ? Log.range(Member.getSourceRange())
                              : Site())
      Out.Retypings.push_back({Retyping::OtherField, Text});
    return;
  }
  const auto *Base = dyn_cast<DeclRefExpr>(Member.getBase()->IgnoreParenImpCasts());
  HostUse Record{
      HostUse::Write, Base ? textureOf(Base->getDecl()) : TextureDeclId(), {}, Log.visible(Member.getMemberLoc())};

  int Value = Path.last();
  if (Field->getType()->isArrayType()) {
    const int Decayed = Path.wrapper(Value);
    if (!Path.get<ArraySubscriptExpr>(Decayed - 1)) {
      const QualType Type = Path.get<Expr>(Decayed)->getType();
      if (Type->isPointerType() && !(Type->isVoidPointerType() && Type->getPointeeType().isConstQualified()))
        refuse(Reason::AddressModePointer, Member.getMemberLoc());
      if (const auto *Loop = Path.get<CXXForRangeStmt>(Decayed - 1))
        loopOverField(*Loop);
      Out.HostUses.push_back(Record);
      return;
    }
    Value = Decayed - 1;
  }
  const int Depth = Path.wrapper(Value);
  const Expr *Whole = Path.get<Expr>(Depth);
  const auto *Assignment = Path.get<BinaryOperator>(Depth - 1);
  if (Assignment && Assignment->isAssignmentOp() && Assignment->getLHS() == Whole) {
    Record.Does = isBoundNext(Record.Texture, Path) ? HostUse::WriteBeforeBind : HostUse::Write;
    Record.MayFilter = Field->getName() == "filterMode" && mayBeLinear(*Assignment->getRHS(), AST);
    Out.HostUses.push_back(Record);
    return;
  }
  // In a template the operand of a dependent expression has no conversion yet; its instantiations decide.
  if (const auto *Parent = Path.get<Expr>(Depth - 1); Parent && Parent->isTypeDependent())
    return;
  const bool IsRead =
      Whole->isPRValue() || Whole->getType().isConstQualified() || Path.get<UnaryExprOrTypeTraitExpr>(Depth - 1) ||
      Path.get<InitListExpr>(Depth - 1) ||
      (Path.get<ConditionalOperator>(Depth - 1) && Path.get<Expr>(Path.wrapper(Depth - 1))->isPRValue());
  if (!IsRead) {
    Record.Does = HostUse::FieldEscapes;
    Out.HostUses.push_back(Record);
  }
  if (!IsRead || Whole->isGLValue() || !convertsHere(Path, Depth))
    retype(Retyping::UnconvertedField, *Path.get<Expr>(Value));
}

} // namespace texmod
