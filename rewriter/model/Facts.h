// What one parse of one unit found, as plain data that outlives the AST.
// Indices refer to the vectors of the same Facts.
#pragma once

#include "model/Finding.h"
#include "source/Outline.h"

#include <map>
#include <optional>
#include <set>

namespace texmod {

/// Text that an edit can address. Text in a macro's body stands for all of that macro's expansions, so an
/// edit there is sound only if each of them asks for it.
struct Site {
  Span Text;
  Place Macro;            ///< The name in the #define whose body holds Text, if one does.
  unsigned Expansion = 0; ///< Tells that macro's expansions apart within one parse.

  explicit operator bool() const { return bool(Text); }
};

/// A place where a texture's name can be turned into its slot's.
struct NameSite : Site {
  enum Form {
    Plain,           ///< It ends in a word, which takes a suffix.
    EndsInParameter, ///< A paste that ends in a macro's parameter.
    Opaque,          ///< A macro or parameter that expands to the name.
  };
  Form Shape = Plain;
};

/// Where something stands in its unit.
struct Position {
  Place At;                    ///< In file text; for a macro's output, its outermost invocation.
  std::vector<Place> Includes; ///< The #include lines that lead there.
  int Visible = 0;             ///< How many of Facts::Textures are declared before it.
};

/// A declaration of a texture or surface variable.
struct TextureDecl {
  enum StorageKind { Plain, Static, Extern, Anonymous, MemberDeclaration, MemberDefinition };

  std::string Name;
  std::string Scope; ///< Such as "outer::inner::"; unnamed namespaces are left out.
  Position Where;
  int First = None; ///< The first declaration of the same variable.
  StorageKind Storage = Plain;
  bool IsSurface = false;
  bool IsArray = false;     ///< It becomes a TextureArray.
  bool IsExported = false;  ///< It has external linkage.
  bool NameIsUnique = true; ///< Nothing else outside functions has this name.
  bool ReturnsIntegers = false;
  bool HasArguments = false;
  bool MayFilter = false;   ///< Its constructor may choose a linear filter.
  std::string Arguments;    ///< The canonical template arguments: "float, 2".
  std::string Fetched;      ///< The type that a fetch returns, if the declaration spells the texel type out.
  std::string Owner;        ///< The class of a static member.
  int MemberIndex = 0;      ///< Tells it from the other textures of that class.
  bool IsDependent = false; ///< Its type depends on a template parameter.

  // All in one stretch of text, or empty if macros scatter the declaration.
  Site Statement; ///< Its first token.
  Span Type;
  NameSite Declarator;
};

struct FunctionDecl {
  enum Space { Host, HostDevice, Device, Kernel };

  std::string Name, Scope;
  std::string LinkName; ///< Equal for declarations that the linker joins; empty with internal linkage.
  Position Where;
  int First = None; ///< The first declaration; for a specialization, that of its template.
  Space Runs = Host;
  bool IsDefinition = false, IsMethod = false, IsExternC = false;
  bool IsMerged = false;            ///< It is inline or a template, so the linker keeps one unit's copy for all.
  std::set<std::string> Instances;  ///< Of such a kernel: those in this unit that another unit could have too.
  Span Extent;                      ///< The definition, if it is in file text.
  bool HasInnerScopes = false;      ///< It holds a local class or a lambda.
  std::set<std::string> OtherNames; ///< Textures' names that mean something else in it.

  std::string Obstacle;       ///< Why its signature cannot change, as in "is virtual".
  Site Paren;                 ///< The `(` of its parameters.
  Span Void;                  ///< The `void` of an empty list.
  bool IsFoundByType = false; ///< A library's template could call it: it is a method, or takes a class of the user's.
  bool HasParameters = false;
  unsigned MinArguments = 0, MaxArguments = 0;
  bool TakesAnyFirst = false; ///< Its first parameter accepts every type.
};

/// A lambda with no default capture, inside a device function.
struct Lambda {
  Site Bracket;
  bool HasCaptures = false;
};

/// The surroundings of an expression.
struct Context {
  Position Where;
  int Function = None;
  std::vector<int> Lambdas;
  std::string Obstacle; ///< Why no parameter of Function reaches here, as in "in a default argument".
};

/// A texture named in device code.
struct Use : Context {
  int Texture = None;
  std::vector<NameSite> Names; ///< Innermost first.
  Site Whole;                  ///< The name with its qualifier.
  bool IsQualified = false;
  bool IsFetched = false; ///< It is the direct argument of a fetch that a plain object could serve.
  Site Fetch;             ///< That fetch's name, if it needs the texel type added.
};

/// What a template, a typedef or a macro has a say in, and so could send a call elsewhere in another configuration.
struct Openness {
  bool Types = false; ///< Of the arguments.
  bool Count = false; ///< Of the arguments.
  bool Scope = false; ///< The qualifier, or the class of the object.
};

/// Whether an expression may bind a texture: through a function of another unit, or in a way that its own shows.
enum class Binding { No, Elsewhere, Here };

/// A call or launch of a device function, or any other mention that depends on its signature.
struct Call : Context {
  int Callee = None;
  bool IsLaunch = false, HasArguments = false;
  Openness Varies;
  Binding Binds = Binding::No; ///< What the arguments of a launch may do.
  std::string Escape;          ///< Why no argument can be added, as in "has its address taken".
  unsigned Instance = 0;       ///< Equal for the instantiations of one written call; 0 if no parse reached it.
  Site Paren;
  /// A launch's stream, as text that can be evaluated again beside the arguments: empty for the default one,
  /// and nothing if there is no such text.
  std::optional<std::string> Stream = "";
  Site Variadic; ///< If the parentheses hold just a macro's `__VA_ARGS__`: the first of those arguments.
  Site Whole;
};

/// A texture named in host code, or a texture's field reached through a pointer (Texture is None).
struct HostUse {
  enum Kind {
    Api,             ///< An argument of a removed function.
    Read,            ///< Only a field is wanted.
    Write,           ///< Of a sampler field.
    WriteBeforeBind, ///< The same, with a bind certain to follow.
    FieldEscapes,    ///< A pointer or reference to a sampler field is taken.
    Aliased,         ///< A using-declaration.
    Escapes,         ///< Anything else.
  };
  Kind Does = Api;
  int Texture = None;
  int Function = None;
  Place At;
  bool MayFilter = false; ///< It may choose a linear filter.
  Site Alias = {};        ///< The using-declaration, without its semicolon.
};

/// An edit that does not depend on the plan.
struct Patch {
  Site Where;
  std::string Text;
  Edit::Rank Order = Edit::Token;
};

/// A name that reached the parser, but that nothing in the AST accounts for.
struct LostName {
  std::string Name;
  Place Spelled, At;
};

struct MissingHeader {
  Place At;
  std::string Name;

  std::string message() const { return "'" + Name + "' was not found"; }
};

struct Facts {
  const SourceFile *Main = nullptr;
  bool IsRdc = false;
  bool HasLibraryTemplates = false; ///< It includes a library other than the standard one and the CUDA runtime.

  std::vector<TextureDecl> Textures;
  std::vector<FunctionDecl> Functions;
  std::vector<Lambda> Lambdas;
  std::vector<Use> Uses;
  std::vector<Call> Calls;
  std::vector<HostUse> HostUses;
  std::vector<Patch> Patches;
  std::set<std::string> TypeNames;     ///< Typedefs of texture types.
  std::set<std::string> LegacyLinkage; ///< Link names of functions with a removed type in their signature.
  std::vector<Note> Refusals;          ///< What rules out migrating this unit.
  std::vector<Finding> Findings;       ///< From the checks.
  std::vector<Finding> DeviceFindings; ///< Those that hold only if the device side has this code too.

  /// For each file read, other than library headers: the offsets of the words that reached the parser.
  std::map<const SourceFile *, std::vector<bool>, ByPath> Seen;
  std::map<const SourceFile *, Place, ByPath> IncludedAt; ///< The first #include of each.
  std::set<const SourceFile *> Linked;                    ///< Files that were read through a link in another folder.
  std::map<Place, unsigned> Expansions;                   ///< How often each macro was expanded.
  std::set<Span> Pinned; ///< Spellings of a texture's name that also serve something other than device code.
  std::vector<LostName> Lost;
  std::vector<LostName> Undeclared; ///< Functions or macros that are given a texture, but were not declared.
  std::set<Place> Doubtful;         ///< After a parse error: the other words that the AST does not account for.
  std::set<std::string> FlagMacros; ///< Those that -D defines.
  /// Names of the removed API that also mean something of the program's, in another instantiation or expansion.
  std::set<Place> Ambiguous;
  std::vector<Place> BlindCalls;   ///< Calls of the removed API whose reference was lost to an error.
  std::vector<Place> UnknownNames; ///< Of the errors, those at a name that nothing declares.
  std::vector<Note> Errors;
  std::vector<MissingHeader> MissingHeaders;

  /// The functions that read a texture, and those that call them.
  std::set<int> readers() const;
};

} // namespace texmod
