// What old code counted on, and today's Thrust no longer gives: one header through another, and `using namespace`.
#include "frontend/TokenLog.h"
#include "migrations/removed/Search.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace texmod::removed {

/// Names that some release declared through a header other than their own, each with its own.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Homes[] = {
    {"host_vector", "thrust/host_vector.h"},
    {"device_vector", "thrust/device_vector.h"},
    {"min_element", "thrust/extrema.h"},
    {"max_element", "thrust/extrema.h"},
    {"minmax_element", "thrust/extrema.h"},
    {"min", "thrust/extrema.h"},
    {"max", "thrust/extrema.h"},
    {"pair", "thrust/pair.h"},
    {"make_pair", "thrust/pair.h"},
    {"tuple", "thrust/tuple.h"},
    {"make_tuple", "thrust/tuple.h"},
    {"reduce", "thrust/reduce.h"},
    {"reduce_by_key", "thrust/reduce.h"},
    {"transform_reduce", "thrust/transform_reduce.h"},
    {"count", "thrust/count.h"},
    {"count_if", "thrust/count.h"},
    {"sort", "thrust/sort.h"},
    {"sort_by_key", "thrust/sort.h"},
    {"sequence", "thrust/sequence.h"},
    {"remove", "thrust/remove.h"},
    {"remove_if", "thrust/remove.h"},
    {"unique", "thrust/unique.h"},
    {"device", "thrust/execution_policy.h"},
    {"host", "thrust/execution_policy.h"},
};

bool isThrustsElsewhere(StringRef Name) { return is_contained(llvm::make_first_range(Homes), Name); }

static bool isQualified(Word Token) { return Token.before() == "::" && Token.previous().before() == "thrust"; }

/// Whether File has `using namespace thrust`.
static bool opensThrust(const SourceFile &File) {
  return any_of(mentions(File, "thrust"),
                [](Word Token) { return Token.before() == "namespace" && Token.after() == ";"; });
}

bool mayCountOnOldThrust(const SourceFile &File) {
  if (!File.isEditable() || !File.holdsWord("thrust"))
    return false;
  return opensThrust(File) || any_of(Homes, [&](const auto &Home) {
           return !File.bytes().contains(Home.second) && any_of(mentions(File, Home.first), isQualified);
         });
}

/// The header that declares the unknown name Token, if that is Thrust's.
static StringRef homeOf(Word Token) {
  const auto *Found = find_if(Homes, [&](const auto &Home) { return Home.first == Token.spelling(); });
  const bool IsOpened = Token.before() != "::" && !Token.isMember() && opensThrust(*Token.file());
  return Found != std::end(Homes) && (isQualified(Token) || IsOpened) ? StringRef(Found->second) : "";
}

/// The line after which Token's file can include a header for it: its first of Thrust's, or else its last before Token.
static const IncludeLine *lineBefore(Word Token) {
  const Outline &Text = *Token.Text;
  const IncludeLine *Found = nullptr;
  for (const IncludeLine &Line : Text.Includes) {
    const RawToken &Hash = Text.Tokens[Line.Hash];
    if (Line.Hash < Token.Index && Hash.Scope == None &&
        (Hash.Branch == None || is_contained(Text.armsAround(Token.Index), &Text.Branches[Hash.Branch]))) {
      Found = &Line;
      if (Line.Name.starts_with("thrust/"))
        break;
    }
  }
  return Found;
}

void checkThrustIncludes(Search &Tree) {
  std::set<std::pair<const SourceFile *, StringRef>> Added;
  for (const Unit &Each : llvm::make_filter_range(Tree.Known.Units, std::mem_fn(&Unit::isWanted)))
    for (const Facts &Found : Each.Parses)
      for (const Doubt &Unknown : Found.doubts(Doubt::UnknownName)) {
        const Word Token = Word::at(Unknown.At);
        StringRef Header = homeOf(Token);
        // Without Thrust, each name is unknown. An orphan may count on its includers.
        if (Header.empty() || Each.Role != Unit::Given || Token.file()->bytes().contains(Header) ||
            any_of(Found.Text.MissingHeaders,
                   [](const MissingHeader &Lost) { return Lost.Name.find("thrust") == 0; }) ||
            !Added.emplace(Token.file(), Header).second)
          continue;
        const IncludeLine *Line = lineBefore(Token);
        const unsigned Offset = Line ? Line->End : Token.file()->textStart();
        Tree.addFromText(finding(
            Unknown.At, "Thrust no longer declares '" + Token.spelling() + "' unasked; include <" + Header + ">",
            {{{Token.file(), Offset, Offset},
              ("#include <" + Header + ">" + Token.file()->newlineAt(Unknown.At.Offset)).str(),
              Edit::Include}}));
      }
}

/// The declaration that lets Token, as written without a qualifier, keep its meaning. Empty if it is not Thrust's.
static std::string declarationFor(Word Token, const NamespaceDecl &Thrust, ASTContext &AST, const Facts &Found) {
  const std::string Name = Token.spelling().str();
  if (!Token.Text->isWord(Token.Index) || Token.token().InDirective || Token.isMember() || Token.before() == "::" ||
      Name == "cuda" || Name == "cub")
    return "";
  const DeclarationName Key = &AST.Idents.get(Name);
  const auto Meanings = Thrust.lookup(Key);
  if (Meanings.empty()) {
    const bool IsUnknown =
        any_of(Found.doubts(Doubt::UnknownName), [&](const Doubt &Each) { return Each.At == Token.place(); });
    return IsUnknown && !homeOf(Token).empty() ? "using thrust::" + Name + ";" : "";
  }
  auto IsFunction = [](const NamedDecl *Each) { return Each->getUnderlyingDecl()->getAsFunction() != nullptr; };
  const NamedDecl *Meant = Meanings.front()->getUnderlyingDecl();
  const auto Globals = AST.getTranslationUnitDecl()->lookup(Key);
  if (IsFunction(Meant) ? !is_contained({"(", "<"}, Token.after()) || !all_of(Globals, IsFunction) : !Globals.empty())
    return "";
  if (isa<NamespaceDecl>(Meant)) {
    const bool IsUsed = Token.after() == "::" || Token.before() == "namespace";
    return IsUsed ? "namespace " + Name + " = thrust::" + Name + ";" : "";
  }
  const bool IsVariable = !isa<TypeDecl, TemplateDecl, clang::FunctionDecl>(Meant) && Token.isShadowed();
  return IsVariable ? "" : "using thrust::" + Name + ";";
}

/// Whether Scope holds what Path names, through its namespaces.
static bool holds(const DeclContext &Scope, ArrayRef<StringRef> Path, ASTContext &AST) {
  return any_of(Scope.lookup(&AST.Idents.get(Path.front())), [&](const NamedDecl *Found) {
    const auto *Inner = dyn_cast<NamespaceDecl>(Found);
    return Path.size() == 1 || (Inner && holds(*Inner, Path.drop_front(), AST));
  });
}

/// nvcc appends code that names `cub::` and `cuda::`. Thrust has namespaces of those names too, so that after a global
///
///     using namespace thrust;
///
/// both are ambiguous. Each name that is used gets a declaration of its own instead.
static void openedNamespace(const UsingDirectiveDecl &Directive, ASTContext &AST, TokenLog &Log, Facts &Out) {
  const NamespaceDecl &Thrust = *Directive.getNominatedNamespace();
  const Place At = Log.visible(Directive.getBeginLoc());
  // That code launches CUB's kernels. Each header that has one has this one too; <thrust/complex.h> has none.
  const DeclContext &Global = *AST.getTranslationUnitDecl();
  const bool HasKernels =
      holds(Global, {"cub", "detail", "EmptyKernel"}, AST) || holds(Global, {"cub", "EmptyKernel"}, AST);
  if (!At || !HasKernels || !holds(Thrust, {"cub"}, AST))
    return;
  constexpr llvm::StringLiteral Message =
      "after a global 'using namespace thrust', nvcc cannot compile the code that it generates; name what is used";
  const Site Text = Log.range(Directive.getSourceRange());
  // A header's includers use different names, and a declaration does not see the overloads that come after it.
  if (!Text || At.File != Out.Main || Word::at({At.File, Text.Text.End - 1}).after() != ";" ||
      Log.SM.isBeforeInTranslationUnit(Directive.getBeginLoc(), Thrust.getMostRecentDecl()->getLocation()))
    return Out.Findings.push_back(finding(At, Message));

  FileSet Later = {At.File};
  for (const TokenLog::Word &Each : Log.Words)
    if (const Place Written = Log.spelled(Each.Loc);
        Written && !Later.count(Written.File) && Log.SM.isBeforeInTranslationUnit(Directive.getEndLoc(), Each.Loc))
      Later.insert(Written.File);
  std::set<std::string> Lines;
  for (const SourceFile *File : Later)
    for (int Index : llvm::seq(File->outline().size()))
      if (const Word Token{&File->outline(), Index};
          File != At.File || Token.token().Begin >= Text.Text.End || !Token.macro().empty())
        Lines.insert(declarationFor(Token, Thrust, AST, Out));
  Lines.erase("");
  const Span Whole{At.File, Text.Text.Begin, Word::at({At.File, Text.Text.End - 1}).next().token().End};
  Out.Findings.push_back(finding(At, Message, {{Whole, llvm::join(Lines, At.File->newlineAt(At.Offset))}}));
}

void findThrustUses(ASTContext &Context, TokenLog &Log, Facts &Out) {
  if (Context.Idents.get("__CUDACC__").hasMacroDefinition())
    for (const UsingDirectiveDecl *Each : Context.getTranslationUnitDecl()->using_directives())
      if (Each->getNominatedNamespace()->getName() == "thrust")
        openedNamespace(*Each, Context, Log, Out);
}

} // namespace texmod::removed
