#include "frontend/Recognize.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace texmod {

static bool isGlobal(const Decl *D) { return D->getDeclContext()->getRedeclContext()->isTranslationUnit(); }

bool isLegacyStruct(const RecordDecl *Class) {
  return (nameOf(Class) == "textureReference" || nameOf(Class) == "surfaceReference") && isGlobal(Class);
}

static bool isLegacyTemplate(const TemplateDecl *Template) {
  if ((nameOf(Template) != "texture" && nameOf(Template) != "surface") || !isGlobal(Template))
    return false;
  return Template->getASTContext().getSourceManager().isInSystemHeader(Template->getCanonicalDecl()->getLocation());
}

std::optional<LegacyType> legacyType(QualType Type) {
  if (Type.isNull())
    return std::nullopt;
  LegacyType Result;
  const clang::Type *Canonical = Type.getCanonicalType().getTypePtr();
  if (const auto *Dependent = dyn_cast<TemplateSpecializationType>(Canonical)) {
    const TemplateDecl *Template = Dependent->getTemplateName().getAsTemplateDecl();
    if (!isLegacyTemplate(Template))
      return std::nullopt;
    Result.IsSurface = nameOf(Template) == "surface";
    Result.IsDependent = true;
    return Result;
  }
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Canonical->getAsCXXRecordDecl());
  if (!Class || !isLegacyTemplate(Class->getSpecializedTemplate()))
    return std::nullopt;
  const TemplateArgumentList &Arguments = Class->getTemplateArgs();
  Result.IsSurface = nameOf(Class) == "surface";
  Result.Texel = Arguments[0].getAsType();
  Result.Shape = int(Arguments[1].getAsIntegral().getExtValue());
  Result.Normalized = !Result.IsSurface && Arguments[2].getAsIntegral() != 0;
  return Result;
}

std::optional<LegacyType> elementType(const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  if (!Variable.isFileVarDecl() || Variable.isStaticDataMember() || !(Type->isPointerType() || Type->isArrayType()))
    return std::nullopt;
  const std::optional<LegacyType> Element =
      legacyType(Type->isPointerType() ? Type->getPointeeType() : Type->getAsArrayTypeUnsafe()->getElementType());
  return Element && !Element->IsSurface ? Element : std::nullopt;
}

bool isInShim(const Decl &D) {
  for (const DeclContext *Around = D.getDeclContext(); Around; Around = Around->getParent())
    if (nameOf(dyn_cast<NamespaceDecl>(Around)) == "texmod")
      return true;
  return false;
}

bool refersToLegacyType(QualType Type) {
  while (!Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  return legacyType(Type) || isLegacyStruct(Type->getAsRecordDecl());
}

/// The rewriter's prelude turns the qualifiers into annotations; under clang-tidy they are Clang's own.
template <class Attribute> static bool isMarked(const clang::FunctionDecl &Function, StringRef Annotation) {
  return any_of(Function.redecls(), [&](const clang::FunctionDecl *D) {
    return any_of(D->attrs(), [&](const Attr *Mark) {
      const auto *Note = dyn_cast<AnnotateAttr>(Mark);
      return Note ? Note->getAnnotation() == Annotation : isa<Attribute>(Mark) && !Mark->isImplicit();
    });
  });
}

FunctionDecl::Space spaceOf(const clang::FunctionDecl &Function) {
  if (isMarked<CUDAGlobalAttr>(Function, "texmod.global"))
    return FunctionDecl::Kernel;
  if (!isMarked<CUDADeviceAttr>(Function, "texmod.device"))
    return &origin(Function) == Function.getCanonicalDecl() ? FunctionDecl::Host : spaceOf(origin(Function));
  return isMarked<CUDAHostAttr>(Function, "texmod.host") ? FunctionDecl::HostDevice : FunctionDecl::Device;
}

FunctionDecl::Space spaceAt(const Trail &Path) {
  for (int Depth = Path.last(); Depth >= 0; --Depth) {
    const auto *Function = Path.get<clang::FunctionDecl>(Depth);
    if (const auto *Closure = Path.get<LambdaExpr>(Depth))
      Function = Closure->getCallOperator();
    if (Function && spaceOf(*Function) != FunctionDecl::Host)
      return spaceOf(*Function);
  }
  return FunctionDecl::Host;
}

const clang::FunctionDecl &origin(const clang::FunctionDecl &Function) {
  const FunctionTemplateDecl *Described = Function.getDescribedFunctionTemplate();
  if (const FunctionTemplateDecl *Primary = Function.getPrimaryTemplate())
    return origin(*Primary->getTemplatedDecl());
  if (const clang::FunctionDecl *Member = Function.getInstantiatedFromMemberFunction())
    return origin(*Member);
  if (Described && Described->getInstantiatedFromMemberTemplate())
    return origin(*Described->getInstantiatedFromMemberTemplate()->getTemplatedDecl());
  return *Function.getCanonicalDecl();
}

std::string scopeOf(const Decl &D) {
  std::string Scope;
  for (const DeclContext *Around = D.getDeclContext(); Around; Around = Around->getParent())
    if (StringRef Name = nameOf(dyn_cast<NamedDecl>(Around)); !Name.empty())
      Scope.insert(0, Name.str() + "::");
  return Scope;
}

CallView viewCall(const Stmt *S) {
  CallView View;
  if (const auto *Resolved = dyn_cast_or_null<CallExpr>(S)) {
    View.Callee = Resolved->getCallee();
    View.Arguments.assign(Resolved->arg_begin(), Resolved->arg_end());
    View.Target = Resolved->getDirectCallee();
  } else if (const auto *Broken = dyn_cast_or_null<RecoveryExpr>(S); Broken && !Broken->subExpressions().empty()) {
    View.Callee = Broken->subExpressions().front();
    append_range(View.Arguments, Broken->subExpressions().drop_front());
    if (View.Callee->getType().isNull()) // The arguments of a constructor that could not be resolved.
      return {};
    if (!isa<OverloadExpr, RecoveryExpr>(View.Callee) && !View.Callee->getType()->isFunctionType() &&
        !View.Callee->hasPlaceholderType())
      return {};
  } else {
    return View;
  }
  View.Whole = cast<Expr>(S);
  View.Callee = View.Callee->IgnoreParenImpCasts();
  DeclarationNameInfo Name;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(View.Callee))
    Name = Reference->getNameInfo();
  else if (const auto *Member = dyn_cast<MemberExpr>(View.Callee))
    Name = Member->getMemberNameInfo();
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(View.Callee))
    Name = Overloads->getNameInfo();
  const auto *Overloads = dyn_cast<OverloadExpr>(View.Callee);
  View.IsUndeclared = isa<RecoveryExpr>(View.Callee) || (Overloads && Overloads->getNumDecls() == 0);
  View.NameLoc = Name.getLoc();
  if (const IdentifierInfo *Word = Name.getName().getAsIdentifierInfo())
    View.Name = Word->getName();
  return View;
}

} // namespace texmod
