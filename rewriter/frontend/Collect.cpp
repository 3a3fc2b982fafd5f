#include "frontend/Collect.h"

#include "frontend/Collector.h"
#include "source/LegacyNames.h"

using namespace clang;

namespace texmod {

void collectFacts(ASTContext &Context, TokenLog &Log, Facts &Out) { Collector(Context, Log, Out).run(); }

void Collector::run() {
  walk(AST, Log, *this);
  recordTextures();
  for (const clang::FunctionDecl *Function : Written)
    recordFunction(*Function);
  ForDeclarations = false;
  walk(AST, Log, *this);
  finishCalls();
  recordInstantiations();
  finishArrays();
  accountForWords();
}

void Collector::declaration(const Decl &D, const Trail &Path) {
  const auto *Named = dyn_cast<NamedDecl>(&D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const auto *Function = dyn_cast<clang::FunctionDecl>(&D);
  if (ForDeclarations) {
    if (Variable && Variable->hasGlobalStorage() && !Variable->isStaticLocal())
      noteTexture(*Variable, legacyType(Variable->getType()));
    else if (Function && Path.Instantiations == 0 && FunctionAt.try_emplace(D.getLocation(), Written.size()).second)
      Written.push_back(Function);
    else if (isa<TagDecl, TypedefNameDecl>(D))
      OwnTypes.insert(nameOf(Named));
    return;
  }

  if (const auto *Value = dyn_cast<DeclaratorDecl>(&D))
    deviceValue(*Value, Path);
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D); Alias && legacyType(Alias->getUnderlyingType()))
    Out.TypeNames.insert(Alias->getName().str());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (Initializer->isWritten() && Initializer->isMemberInitializer())
        otherMeaning(nameOf(Initializer->getMember()), Initializer->getMemberLocation(), Path);
  if (const auto *Using = dyn_cast<UsingDecl>(&D))
    for (const UsingShadowDecl *Shadow : Using->shadows())
      if (const int Texture = textureIndex(dyn_cast<ValueDecl>(Shadow->getTargetDecl())); Texture != None) {
        Out.HostUses.push_back({HostUse::Aliased, Texture, context(D.getLocation(), Path).Function,
                                Log.visible(D.getLocation()), false, Log.range(D.getSourceRange())});
        Accounted.insert(D.getLocation());
        return;
      }
  if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(&D); Directive && Directive->getNominatedNamespace())
    if (const int Around = context(D.getLocation(), Path).Function; Around != None)
      findNames(*Directive->getNominatedNamespace(), Out.Functions[Around]);
  if (isa<ValueDecl>(D) && isLegacyFunction(nameOf(Named)))
    refuse(D.getLocation(), "the program declares its own '" + nameOf(Named) + "'; rename it");
  if (!Named || (Variable && textureIndex(Variable) != None))
    Accounted.insert(D.getLocation());
  else
    otherMeaning(nameOf(Named), D.getLocation(), Path);
  if (Named && TextureNames.contains(nameOf(Named)) && !D.getParentFunctionOrMethod() && !isa<ParmVarDecl>(D) &&
      !(Variable && textureIndex(Variable) != None))
    for (TextureDecl &Texture : Out.Textures)
      Texture.NameIsUnique &= Texture.Name != nameOf(Named);
}

void Collector::statement(const Stmt &S, const Trail &Path) {
  if (ForDeclarations) {
    const auto *Reference = dyn_cast<DeclRefExpr>(&S);
    const auto *Variable = Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
    if (Variable && elementType(*Variable) && spaceAt(Path) != FunctionDecl::Host)
      noteTexture(*Variable, elementType(*Variable));
    return;
  }
  if (const CallView Called = viewCall(&S))
    apiCall(Called, Path);
  const ValueDecl *Named = nullptr;
  SourceLocation Loc;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&S)) {
    Named = Reference->getDecl();
    Loc = Reference->getLocation();
  } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
    Named = Member->getMemberDecl();
    Loc = Member->getMemberLoc();
    fieldMention(*Member, Path);
  } else if (const auto *Overloads = dyn_cast<OverloadExpr>(&S)) {
    // No operator gains a parameter, and each `a * b` in a template lists them all.
    for (const NamedDecl *Candidate : Overloads->decls())
      if (const clang::FunctionDecl *Callee = Candidate->getUnderlyingDecl()->getAsFunction();
          Callee && !Callee->isOverloadedOperator()) {
        functionMention(*Overloads, *Callee, Overloads->getNameLoc(), Path, Tentative);
        TentativeAt.resize(Tentative.size(), Overloads->getNameLoc());
      }
    if (Overloads->getNumDecls() != 0)
      Accounted.insert(Overloads->getNameLoc());
  } else if (const auto *Dependent = dyn_cast<DependentScopeDeclRefExpr>(&S)) {
    for (const TextureDecl &Texture : Out.Textures)
      if (Texture.Storage == TextureDecl::MemberDeclaration && Texture.Name == Dependent->getDeclName().getAsString())
        return textureMention(*Dependent, Texture.First, Dependent->getLocation(), Path);
  } else if (const auto *List = dyn_cast<InitListExpr>(&S)) {
    const InitListExpr *Typed = List->isSemanticForm() ? List : List->getSemanticForm();
    if (List->getNumInits() != 0 && Typed && !Typed->getType().isNull() &&
        isLegacyStruct(Typed->getType()->getAsRecordDecl()))
      refuse(List->getBeginLoc(), "a reference cannot be made from a list of its fields; assign them one by one");
  } else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&S)) {
    if (!FunctionNames.contains(Member->getMember().getAsString()))
      Accounted.insert(Member->getMemberLoc());
  }
  if (!Named)
    return;
  if (const int Texture = textureIndex(Named); Texture != None)
    return textureMention(cast<Expr>(S), Texture, Loc, Path);
  if (const CXXRecordDecl *Class = isa<VarDecl>(Named) ? Named->getType()->getAsCXXRecordDecl() : nullptr;
      nameOf(Class) == "Texture" && scopeOf(*Class) == "texmod::" && spaceAt(Path) >= FunctionDecl::Device &&
      !Path.innermost<ParmVarDecl>())
    refuse(Loc, "'" + nameOf(Named) +
                    "' was migrated without this device code; read its slot here, or pass its object() to the kernel");
  if (const auto *Callee = dyn_cast<clang::FunctionDecl>(Named)) {
    Resolved.insert(Loc);
    functionMention(cast<Expr>(S), *Callee, Loc, Path, Out.Calls);
  }
  const auto *Member = dyn_cast<MemberExpr>(&S);
  otherMeaning(Member && !Member->isImplicitAccess() ? "" : nameOf(Named), Loc, Path);
}

void Collector::type(TypeLoc Type, const Trail &Path) {
  if (ForDeclarations)
    return;
  if (auto Template = Type.getAs<TemplateSpecializationTypeLoc>()) {
    Accounted.insert(Template.getTemplateNameLoc());
    templateName(Template, Path);
  } else if (Type.getAs<TypedefTypeLoc>() || Type.getAs<TagTypeLoc>() || Type.getAs<TemplateTypeParmTypeLoc>()) {
    const Site Name = Log.token(Type.getEndLoc());
    otherMeaning(Name ? Name.Text.text() : "", Type.getEndLoc(), Path);
  }
}

void Collector::otherMeaning(StringRef Name, SourceLocation Loc, const Trail &Path) {
  Accounted.insert(Loc);
  if (!TextureNames.contains(Name))
    return;
  if (const auto *Function = Path.innermost<clang::FunctionDecl>())
    if (const int Index = functionIndex(*Function); Index != None)
      Out.Functions[Index].OtherNames.insert(Name.str());
}

Position Collector::position(SourceLocation Loc) const {
  const SourceLocation Start = Log.SM.getExpansionLoc(Loc);
  auto IsBefore = [&](const auto &Entry) {
    const SourceLocation Declared = Entry.first->getLocation();
    return Log.SM.getExpansionLoc(Declared) == Start
               ? Log.SM.isBeforeInTranslationUnit(Declared, Loc)
               : Log.SM.isBeforeInTranslationUnit(Log.SM.getExpansionLoc(Declared), Start);
  };
  return {Log.visible(Loc), Log.includeStack(Loc), int(partition_point(Variables, IsBefore) - Variables.begin())};
}

Context Collector::context(SourceLocation Loc, const Trail &Path) {
  Context Result;
  Result.Where = position(Loc);
  int Depth = Path.last();
  for (; Depth >= 0 && !Path.get<clang::FunctionDecl>(Depth); --Depth) {
    if (Path.get<ParmVarDecl>(Depth))
      Result.Obstacle = "in a parameter list";
    else if (Path.get<FieldDecl>(Depth))
      Result.Obstacle = "in a member's initializer";
    else if (const auto *Variable = Path.get<VarDecl>(Depth); Variable && Variable->hasGlobalStorage())
      Result.Obstacle = "in the initializer of a static variable";
  }
  const auto *Function = Path.get<clang::FunctionDecl>(Depth);
  Result.Function = Function ? functionIndex(*Function) : None;
  if (Result.Function == None) {
    Result.Obstacle = "outside a function";
    return Result;
  }
  if (Depth < Path.last() && Path.get<Stmt>(Depth + 1) != Function->getBody() && Result.Obstacle.empty())
    Result.Obstacle =
        isa<CXXConstructorDecl>(Function) ? "in a constructor's initializer" : "outside a function's body";

  for (int Inner = Depth + 1; Inner <= Path.last(); ++Inner) {
    const auto *Closure = Path.get<LambdaExpr>(Inner);
    if (!Closure || Path.get<Stmt>(std::min(Inner + 1, Path.last())) != Closure->getBody())
      continue;
    if (spaceOf(*Function) == FunctionDecl::Host) {
      if (spaceOf(*Closure->getCallOperator()) != FunctionDecl::Host)
        Result.Obstacle = "in a device lambda of host code";
    } else if (Closure->getCaptureDefault() == LCD_ByRef && Function->getDeclaredReturnType()->getContainedAutoType()) {
      Result.Obstacle = "in a lambda that may outlive its function";
    } else if (Closure->getCaptureDefault() == LCD_None) {
      auto [Entry, IsNew] = LambdaAt.try_emplace(Closure->getBeginLoc(), Out.Lambdas.size());
      if (IsNew)
        Out.Lambdas.push_back({Log.token(Closure->getBeginLoc()), !Closure->explicit_captures().empty()});
      Result.Lambdas.push_back(Entry->second);
    }
    if (any_of(Closure->getLambdaClass()->methods(),
               [](const CXXMethodDecl *Method) { return isa<CXXConversionDecl>(Method) && Method->isReferenced(); }))
      Result.Obstacle = "in a lambda that becomes a function pointer";
  }
  return Result;
}

void Collector::refuse(SourceLocation Loc, const Twine &Why) {
  Note Refusal{Log.visible(Loc), Why.str()};
  if (none_of(Out.Refusals, [&](const Note &Known) { return Known.At == Refusal.At; }))
    Out.Refusals.push_back(std::move(Refusal));
}

void Collector::patch(const Site &Where, const Twine &Text, Edit::Rank Order, SourceLocation Loc) {
  if (Where)
    Out.Patches.push_back({Where, Text.str(), Order});
  else
    refuse(Loc, "'" + Text + "' is needed here, but macros put this code together; write it out");
}

void Collector::append(const Expr &Value, const Twine &Text) {
  Site Where = Log.range(Value.getSourceRange());
  Where.Text = Where.Text.after();
  patch(Where, Text, Edit::Closing, Value.getExprLoc());
}

void Collector::accountForWords() {
  llvm::StringSet<> Watched = TextureNames;
  for (const auto &Name : FunctionNames)
    Watched.insert(Name.getKey());
  Watched.insert("texture");
  Watched.insert("surface");
  llvm::DenseMap<const IdentifierInfo *, bool> IsWatched;
  auto Pin = [&](SourceLocation Loc) {
    for (const NameSite &Name : Log.names(Loc))
      Out.Pinned.insert(Name.Text);
  };
  for (const TokenLog::Word &Word : Log.Words) {
    auto [Entry, IsNew] = IsWatched.try_emplace(Word.Name, false);
    if (IsNew)
      Entry->second = Watched.contains(Word.Name->getName());
    // After an error, any name may be that of a texture whose declaration was lost.
    const bool IsLost = (Entry->second || !Out.Errors.empty()) && !Accounted.contains(Word.Loc);
    if (!IsLost || Entry->second)
      Log.markSeen(Word.Loc);
    else if (const Place At = Log.spelled(Word.Loc))
      Out.Doubtful.insert(At);
    if (IsLost && Entry->second)
      Out.Lost.push_back({Word.Name->getName().str(), Log.spelled(Word.Loc), Log.expanded(Word.Loc)});
    if (Entry->second && !IsLost && Word.Loc.isMacroID() && !DeviceNames.contains(Word.Loc) &&
        TextureNames.contains(Word.Name->getName()))
      Pin(Word.Loc);
  }
  for (const TokenLog::Word &Word : Log.Consumed) {
    Log.markSeen(Word.Loc);
    if (const Site Name = Log.token(Word.Loc); Name && TextureNames.contains(Word.Name->getName()))
      Out.Pinned.insert(Name.Text);
  }
}

} // namespace texmod
