#include "frontend/Walk.h"

#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace texmod {

int Trail::wrapper(int Depth) const {
  for (; const auto *Parent = get<Expr>(Depth - 1); --Depth) {
    const auto *Copy = dyn_cast<CXXConstructExpr>(Parent);
    if (!isa<ParenExpr, ImplicitCastExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr, FullExpr>(Parent) &&
        !(Copy && Copy->getConstructor()->isCopyOrMoveConstructor()))
      break;
  }
  return Depth;
}

bool Trail::isInTemplateArgument() const { return Instantiations != 0 && innermost<SubstNonTypeTemplateParmExpr>(); }

namespace {

bool isInstantiation(const Decl &D) {
  if (const auto *Function = dyn_cast<clang::FunctionDecl>(&D))
    return Function->isTemplateInstantiation();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    return isTemplateInstantiation(Class->getTemplateSpecializationKind());
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && isTemplateInstantiation(Variable->getTemplateSpecializationKind());
}

class Walker : public RecursiveASTVisitor<Walker> {
public:
  Walker(const TokenLog &Log, Listener &Visitor) : Log(Log), Visitor(Visitor) {}

  // NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): Clang's names.
  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(Decl *D) {
    if (!D || D->isImplicit() ||
        (D->getDeclContext()->getRedeclContext()->isFileContext() && Log.isLibrary(D->getLocation())))
      return true;
    const bool Instantiated = isInstantiation(*D);
    Path.Nodes.emplace_back(D);
    Path.Instantiations += Instantiated;
    Visitor.declaration(*D, Path);
    RecursiveASTVisitor::TraverseDecl(D);
    Path.Instantiations -= Instantiated;
    Path.Nodes.pop_back();
    return true;
  }
  bool dataTraverseStmtPre(Stmt *S) {
    Path.Nodes.emplace_back(S);
    Visitor.statement(*S, Path);
    return true;
  }
  bool dataTraverseStmtPost(Stmt *) {
    Path.Nodes.pop_back();
    return true;
  }
  bool VisitTypeLoc(TypeLoc Type) {
    Visitor.type(Type, Path);
    return true;
  }
  // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

private:
  const TokenLog &Log;
  Listener &Visitor;
  Trail Path;
};

struct LibraryWalker {
  const TokenLog &Log;
  llvm::function_ref<void(const clang::FunctionDecl &, const clang::FunctionDecl &)> Visit;

  void body(const clang::FunctionDecl &Caller) const {
    if (!Caller.isTemplateInstantiation() || !Caller.doesThisDeclarationHaveABody() ||
        !Log.isLibrary(Caller.getLocation()))
      return;
    llvm::SmallVector<const Stmt *, 32> Pending = {Caller.getBody()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Caller))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        Pending.push_back(Initializer->getInit());
    while (!Pending.empty()) {
      const Stmt *S = Pending.pop_back_val();
      if (!S)
        continue;
      const ValueDecl *Named = nullptr;
      if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
        Named = Reference->getDecl();
      else if (const auto *Member = dyn_cast<MemberExpr>(S))
        Named = Member->getMemberDecl();
      if (const auto *Callee = dyn_cast_or_null<clang::FunctionDecl>(Named))
        Visit(Caller, *Callee);
      Pending.append(S->child_begin(), S->child_end());
    }
  }

  void context(const DeclContext &Scope) const {
    for (const Decl *D : Scope.noload_decls()) {
      if (const auto *Function = dyn_cast<clang::FunctionDecl>(D))
        body(*Function);
      else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
        context(*cast<DeclContext>(D));
      else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D); Template && D->isCanonicalDecl())
        for (const clang::FunctionDecl *Instance : Template->specializations())
          body(*Instance);
      else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D); Class && D->isCanonicalDecl())
        for (const CXXRecordDecl *Instance : Class->specializations())
          if (isInstantiation(*Instance))
            context(*Instance);
    }
  }
};

} // namespace

void walk(ASTContext &Context, const TokenLog &Log, Listener &Visitor) {
  Walker Walk(Log, Visitor);
  // Nothing in the precompiled prelude is the user's, so it need not be loaded.
  const llvm::SmallVector<Decl *> TopLevel(Context.getTranslationUnitDecl()->noload_decls());
  for (Decl *D : TopLevel)
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D); !Class || !Class->isLambda())
      Walk.TraverseDecl(D);
}

void walkLibraryCalls(ASTContext &Context, const TokenLog &Log,
                      llvm::function_ref<void(const clang::FunctionDecl &, const clang::FunctionDecl &)> Visit) {
  LibraryWalker{Log, Visit}.context(*Context.getTranslationUnitDecl());
}

} // namespace texmod
