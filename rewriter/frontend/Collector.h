// The state shared by the parts of collectFacts().
#pragma once

#include "frontend/Recognize.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace texmod {

/// Whether Value, given as a filter mode, could be other than cudaFilterModePoint.
bool mayBeLinear(const clang::Expr &Value, const clang::ASTContext &AST);

/// The element type of Variable, if it is a global array of textures or pointer to them.
std::optional<LegacyType> elementType(const clang::VarDecl &Variable);

/// Walks the unit twice: for its declarations, then for what mentions them.
class Collector : public Listener {
public:
  Collector(clang::ASTContext &AST, TokenLog &Log, Facts &Out) : AST(AST), Log(Log), Out(Out) {}
  void run();

private:
  void declaration(const clang::Decl &D, const Trail &Path) override;
  void statement(const clang::Stmt &S, const Trail &Path) override;
  void type(clang::TypeLoc Type, const Trail &Path) override;

  // Collect.cpp: surroundings, and accounting for every name.
  Position position(clang::SourceLocation Loc) const;
  Context context(clang::SourceLocation Loc, const Trail &Path);
  void otherMeaning(llvm::StringRef Name, clang::SourceLocation Loc, const Trail &Path);
  void accountForWords();
  void refuse(clang::SourceLocation Loc, const llvm::Twine &Why);
  void patch(const Site &Where, const llvm::Twine &Text, Edit::Rank Order, clang::SourceLocation Loc);
  void append(const clang::Expr &Value, const llvm::Twine &Text);

  // Textures.cpp
  void noteTexture(const clang::VarDecl &Variable, const std::optional<LegacyType> &Type);
  void recordTextures();
  void locateDeclarator(const clang::VarDecl &Variable, TextureDecl &Record) const;
  int textureIndex(const clang::ValueDecl *D) const;
  void templateName(clang::TemplateSpecializationTypeLoc Type, const Trail &Path);
  void deviceValue(const clang::DeclaratorDecl &D, const Trail &Path);

  // Arrays.cpp
  void arrayDeclaration(const clang::VarDecl &Variable, TextureDecl &Record);
  void arrayMention(const clang::Expr &Mention, int Texture, clang::SourceLocation Loc, const Trail &Path);
  void replace(Span Text, const llvm::Twine &With);
  void finishArrays();

  // Functions.cpp
  void recordFunction(const clang::FunctionDecl &Function);
  /// Notes the textures' names that mean something else in Scope, which Inside can see into.
  void findNames(const clang::DeclContext &Scope, FunctionDecl &Inside) const;
  int functionIndex(const clang::FunctionDecl &Function) const;
  void recordInstantiations();

  // Calls.cpp
  void functionMention(const clang::Expr &Mention, const clang::FunctionDecl &Callee, clang::SourceLocation Loc,
                       const Trail &Path, std::vector<Call> &Into);
  Binding mayBind(const clang::Stmt *Code);
  Binding mayBind(const clang::FunctionDecl &Function);
  void finishCalls();

  // Uses.cpp
  void textureMention(const clang::Expr &Mention, int Texture, clang::SourceLocation Loc, const Trail &Path);
  void deviceUse(const clang::Expr &Mention, int Texture, clang::SourceLocation Loc, const Trail &Path);
  void apiCall(const CallView &Called, const Trail &Path);
  void fieldMention(const clang::MemberExpr &Member, const Trail &Path);
  bool isBoundNext(int Texture, const Trail &Path) const;

  clang::ASTContext &AST;
  TokenLog &Log;
  Facts &Out;
  bool ForDeclarations = true;

  std::vector<std::pair<const clang::VarDecl *, LegacyType>> Variables; ///< As Out.Textures.
  std::vector<const clang::FunctionDecl *> Written;
  /// By the location of the name, which instantiations share with what was written.
  llvm::DenseMap<clang::SourceLocation, int> TextureAt, FunctionAt, LambdaAt;
  llvm::StringSet<> TextureNames, FunctionNames, OwnTypes;
  llvm::DenseMap<std::pair<clang::SourceLocation, int>, int> UseAt;
  llvm::DenseSet<clang::SourceLocation> Accounted, DeviceNames, Resolved;
  llvm::DenseSet<std::tuple<clang::SourceLocation, int, int>> CallsSeen;
  /// Calls in templates, one for each candidate; they stand only if no instantiation resolves them.
  std::vector<Call> Tentative;
  std::vector<clang::SourceLocation> TentativeAt;
  llvm::DenseMap<const clang::FunctionDecl *, Binding> Binders;
  std::vector<Patch> Replaced; ///< They do away with the patches inside them.
};

} // namespace texmod
