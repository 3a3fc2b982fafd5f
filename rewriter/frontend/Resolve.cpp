#include "frontend/Resolve.h"

#include "frontend/TextureFlow.h"
#include "source/LegacyNames.h"

using namespace clang;

namespace texmod {
namespace {

std::optional<llvm::APSInt> constantOf(const VarDecl &Variable) {
  const Expr *Init = Variable.getAnyInitializer();
  const bool IsConstant = Init && !Init->isValueDependent() && Variable.getType().isConstQualified() &&
                          Variable.getType()->isIntegralOrEnumerationType();
  return IsConstant ? Init->getIntegerConstantExpr(Variable.getASTContext()) : std::nullopt;
}

class Resolver : public Listener {
public:
  explicit Resolver(const TokenLog &Log) : Log(Log), Flow(Log) {}

  void declaration(const Decl &D, const Trail &) override {
    if (const auto *Variable = dyn_cast<VarDecl>(&D))
      Flow.addVariable(*Variable);
    // With one more parameter, a method may override one that it only hid. No call of that one would show it.
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&D); Method && Method->getIdentifier())
      Out.Names.emplace_back(occurrence(D.getLocation()), Entity{{}, Method->isVirtual()});
  }

  void statement(const Stmt &S, const Trail &Path) override {
    if (const CallView Called = viewCall(&S); Called && isToolkitFetch(Called))
      Fetches.push_back(Called);
    else if (Called.Target)
      Flow.addCall(Called);
    if (Path.isInTemplateArgument())
      return;
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S))
      sizeOfLambda(*Size);
    else if (const auto *Reference = dyn_cast<DeclRefExpr>(&S))
      name(*Reference->getDecl(), Reference->getLocation(), Path);
    else if (const auto *Member = dyn_cast<MemberExpr>(&S);
             Member && (Member->isImplicitAccess() || isa<CXXMethodDecl>(Member->getMemberDecl())))
      name(*Member->getMemberDecl(), Member->getMemberLoc(), Path);
  }

  void type(TypeLoc Type, const Trail &) override {
    if (Type.getAs<TemplateSpecializationTypeLoc>() && legacyType(Type.getType()))
      Out.LegacyUses.push_back(
          {Log.visible(Type.getBeginLoc()), legacyType(Type.getType())->IsSurface ? "surface" : "texture"});
    else if (const auto Tag = Type.getAs<TagTypeLoc>(); Tag && isLegacyStruct(Type.getType()->getAsRecordDecl()))
      Out.LegacyUses.push_back({Log.visible(Type.getBeginLoc()), nameOf(Type.getType()->getAsRecordDecl()).str()});
  }

  Meanings finish() {
    for (const CallView &Called : Fetches) {
      Meanings::Fetch &Record = Out.Fetches[occurrence(Called.NameLoc)];
      Record.Textures.merge(Flow.sourcesOf(Called));
      if (const QualType Result = Called.Whole->getType(); !Result.isNull() && !Result->isDependentType())
        Record.Results.insert(Result.getCanonicalType().getAsString());
    }
    llvm::sort(Out.Names);
    Out.Names.erase(llvm::unique(Out.Names), Out.Names.end());
    Out.Names.shrink_to_fit();
    return std::move(Out);
  }

private:
  Occurrence occurrence(SourceLocation Loc) const { return {Log.expanded(Loc), Log.spelled(Loc)}; }

  bool isToolkitFetch(const CallView &Called) const {
    return isFetchFunction(Called.Name) && (!Called.Target || Log.isLibrary(Called.Target->getLocation()));
  }

  /// Whether the migration is meant to change what a mention of D stands for.
  bool isReplaced(const ValueDecl &D, SourceLocation Loc, const Trail &Path) const {
    // A slot is new, and TextureFlow follows it.
    if (const RecordDecl *Class = D.getType()->getAsRecordDecl();
        Class && isInShim(*Class) && nameOf(Class).ends_with("Handle"))
      return true;
    if (isa<VarDecl>(D))
      return (legacyType(D.getType()) || elementType(cast<VarDecl>(D))) && !isHostMention(Path);
    if (!Log.isLibrary(D.getLocation()))
      return false;
    // A macro may paste a removed name together from an argument, which is then edited.
    return isFetchFunction(nameOf(&D)) || isLegacyFunction(nameOf(&D)) || !Log.spelled(Loc) ||
           (isa<RecordDecl>(D.getDeclContext()) && isLegacyClass(cast<RecordDecl>(*D.getDeclContext())));
  }

  static bool isLegacyClass(const RecordDecl &Class) {
    return isLegacyStruct(&Class) || nameOf(&Class) == "texture" || nameOf(&Class) == "surface";
  }

  static bool isHostMention(const Trail &Path) {
    return spaceAt(Path) == FunctionDecl::Host &&
           !isFetchFunction(viewCall(Path.get<Stmt>(Path.wrapper(Path.last()) - 1)).Name);
  }

  /// A lambda grows if it captures a new parameter.
  void sizeOfLambda(const UnaryExprOrTypeTraitExpr &Size) {
    if (const CXXRecordDecl *Class = Size.getTypeOfArgument()->getAsCXXRecordDecl(); Class && Class->isLambda())
      Out.Names.emplace_back(occurrence(Size.getOperatorLoc()), Entity{{}, Class->capture_size()});
  }

  void name(const ValueDecl &D, SourceLocation Loc, const Trail &Path) {
    const auto *Variable = dyn_cast<VarDecl>(&D);
    const auto *Function = dyn_cast<clang::FunctionDecl>(&D);
    if ((Variable && Variable->isLocalVarDeclOrParm()) || Loc.isInvalid())
      return;
    if (Function && isLegacyFunction(nameOf(Function)) && Log.isLibrary(D.getLocation()) && !isInShim(D))
      Out.LegacyUses.push_back({Log.visible(Loc), nameOf(Function).str()});
    if (Function && isInShim(D) && spaceOf(*Function) == FunctionDecl::Host && !Function->isDefaulted() &&
        spaceAt(Path) >= FunctionDecl::Device)
      Out.HostCallsOnDevice.push_back({Log.visible(Loc), Function->getNameAsString()});
    if (isReplaced(D, Loc, Path))
      return;
    auto [Known, IsNew] = Entities.try_emplace(&D);
    if (IsNew) {
      Known->second = entityOf(D, Log);
      // A lambda that captures a new parameter is another kind of class: `std::is_empty<Reader>::value`.
      if (const std::optional<llvm::APSInt> Value = Variable ? constantOf(*Variable) : std::nullopt)
        Known->second.Detail = llvm::hash_combine(Known->second.Detail, *Value);
    }
    Entity Meant = Known->second;
    // Nothing converts what goes to the `...` of printf, so a struct must not take the place of a number.
    if (Function && Function->isVariadic())
      if (const CallView Called = viewCall(Path.get<Stmt>(Path.wrapper(Path.last()) - 1)); Called.Target == Function)
        for (const Expr *Argument :
             drop_begin(Called.Arguments, std::min<size_t>(Function->getNumParams(), Called.Arguments.size())))
          Meant.Detail = llvm::hash_combine(Meant.Detail, Argument->getType()->isRecordType());
    Out.Names.emplace_back(occurrence(Loc), Meant);
  }

  const TokenLog &Log;
  TextureFlow Flow;
  Meanings Out;
  std::vector<CallView> Fetches;
  llvm::DenseMap<const ValueDecl *, Entity> Entities;
};

} // namespace

Meanings resolveNames(ASTContext &Context, const TokenLog &Log) {
  Resolver Names(Log);
  walk(Context, Log, Names);
  return Names.finish();
}

} // namespace texmod
