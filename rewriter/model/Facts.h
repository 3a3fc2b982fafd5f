// What one parse of one unit found, as plain data that outlives the AST. It holds no replacement text.
// Ids refer to the tables of the same Facts.
#pragma once

#include "model/Configuration.h"
#include "model/Id.h"
#include "model/Meanings.h"
#include "source/Outline.h"

#include "llvm/ADT/BitVector.h"

namespace texmod {

struct TextureDecl;
struct FunctionDecl;
struct Lambda;
struct Mistakes;
using TextureDeclId = Id<TextureDecl>;
using FunctionDeclId = Id<FunctionDecl>;
using LambdaId = Id<Lambda>;

/// Text that an edit can address. Text in a macro's body stands for all of that macro's expansions, so an
/// edit there is sound only if each of them asks for it.
struct Site {
  Span Text;
  Place Macro;            ///< The name in the #define whose body holds Text, if one does.
  unsigned Expansion = 0; ///< Tells that macro's expansions apart within one parse.

  explicit operator bool() const { return bool(Text); }
  Site before() const { return {Text.before(), Macro, Expansion}; }
  Site after() const { return {Text.after(), Macro, Expansion}; }
};

/// A place where a texture's name can be turned into its slot's.
struct NameSite : Site {
  enum Form {
    Plain,           ///< It ends in a word, which takes a suffix: `tex`, `name##Tex`.
    EndsInParameter, ///< A paste that ends in a macro's parameter: `tex##name`.
    Opaque,          ///< A macro or parameter that expands to the name: `name`.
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
  TextureDeclId First; ///< The first declaration of the same variable.
  StorageKind Storage = Plain;
  bool IsSurface = false;
  bool IsArray = false;     ///< `texture<float> *name` or `texture<float> name[4]`, which device code indexes.
  bool IsExported = false;  ///< It has external linkage.
  bool NameIsUnique = true; ///< Nothing else outside functions has this name.
  bool NameIsOpen = false;  ///< -D may give it another name, or lead a use of its name to another texture.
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
  Span Tail; ///< Of an array: what follows the name, such as `[4]` or ` = NULL`.
};

struct FunctionDecl {
  enum Space { Host, HostDevice, Device, Kernel };

  std::string Name, Scope;
  std::string LinkName; ///< Equal for declarations that the linker joins; empty with internal linkage.
  Position Where;
  FunctionDeclId First; ///< The first declaration; for a specialization, that of its template.
  Space Runs = Host;
  bool IsDefinition = false, IsMethod = false, IsExternC = false;
  bool IsMerged = false;            ///< It is inline or a template, so the linker keeps one unit's copy for all.
  std::set<std::string> Instances;  ///< Of such a kernel: those in this unit that another unit could have too.
  Span Extent;                      ///< The definition, if it is in file text.
  bool HasUnseenCalls = false;      ///< It may run code that no Call shows: a constructor, or one behind a pointer.
  bool HasInnerScopes = false;      ///< It holds a local class or a lambda.
  std::set<std::string> OtherNames; ///< Textures' names that mean something else in it.

  Cause Obstacle;             ///< Why its signature cannot change.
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
  FunctionDeclId Function;
  std::vector<LambdaId> Lambdas;
  Cause Obstacle; ///< Why no parameter of Function reaches here.
};

/// A texture that inline PTX names, and that must become one more operand.
struct PtxMention {
  Site Name;
  Site InputsEnd;
  int Operands = 0; ///< Those that the statement has.
  bool HasInputList = false, HasInputs = false;
};

/// A texture named in device code.
/// A macro whose value may be part of a pasted name, as that of `BYTES` is in `JOIN(gauge_, BYTES)`.
struct NamePiece {
  std::string Macro, Value;
  bool IsConfigurable = false; ///< -D defines it, or may.

  auto key() const { return std::tie(Macro, Value); }
  bool operator<(const NamePiece &Other) const { return key() < Other.key(); }
};

struct Use : Context {
  TextureDeclId Texture;
  std::vector<NameSite> Names; ///< Innermost first.
  std::set<NamePiece> Pieces;
  Site Whole; ///< The name with its qualifier.
  bool IsQualified = false;
  bool InMacro = false;          ///< A macro writes it, or takes it as an argument.
  bool IsFetched = false;        ///< It is the direct argument of a fetch that a plain object could serve.
  Site Fetch;                    ///< That fetch's name, if it needs the texel type added.
  std::optional<PtxMention> Ptx; ///< If it has this, it has none of the sites above.
};

/// What could send a call to another function in a build that no #if shows, such as one with `-DREAL=double`.
struct Openness {
  bool Types = false; ///< Of the arguments.
  bool Count = false; ///< Of the arguments.
  bool Scope = false; ///< The qualifier, or the class of the object.
};

/// Whether an expression may bind a texture: through a function of another unit, or in a way that its own shows.
enum class Binding { No, Elsewhere, Here };

/// A call or launch of a device function, or any other mention that depends on its signature.
struct Call : Context {
  FunctionDeclId Callee; ///< Empty where a template's call goes to a host function.
  bool IsLaunch = false, HasArguments = false;
  Openness Varies;
  Binding Binds = Binding::No; ///< What the arguments of a launch may do.
  Cause Escape;                ///< Why no argument can be added.
  unsigned Instance = 0;       ///< Equal for the instantiations of one written call.
  Site Paren;
  /// A launch's stream, as text that can be evaluated again beside the arguments: empty for the default one,
  /// and nothing if there is no such text.
  std::optional<std::string> Stream = "";
  Site Variadic; ///< If the parentheses hold just a macro's `__VA_ARGS__`: the first of those arguments.
  Site Whole;
};

/// One `<<<...>>>`, with all its instantiations.
struct Launch : Context {
  std::set<FunctionDeclId> Kernels; ///< An empty id stands for one that is not known.
  unsigned Arguments = 0;           ///< Between the angles, after macros are expanded.
  bool IsOpen = false;              ///< -D may give it another number of those.
  Site Close;                       ///< The `>>>`.
  Site Stream;                      ///< From the fourth of those arguments to Close, if one text holds both.
};

/// A call of a library's template in host code, which may launch kernels of its own.
struct LibraryCall {
  Place At;
  std::string Name;
};

/// A texture named in host code, or a texture's field reached through a pointer (Texture is empty).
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
  TextureDeclId Texture;
  FunctionDeclId Function;
  Place At;
  bool MayFilter = false; ///< It may choose a linear filter.
  Site Alias = {};        ///< The using-declaration, without its semicolon.
};

/// Text whose type the migration changes, whichever routes the textures take.
struct Retyping {
  enum Kind {
    HostType,         ///< The word `texture` or `surface` in host code.
    DeviceType,       ///< The same in device code.
    DeviceAlias,      ///< A typedef or macro for such a type, in device code.
    DependentAlias,   ///< The same, where it depends on a template parameter.
    DeviceArgument,   ///< A texture that host code passes to a kernel by value.
    UnconvertedField, ///< A sampler field where nothing converts it: `printf("%d", tex.normalized)`.
    OtherField,       ///< The same text, in an instantiation where it is the field of another struct.
    LoopVariable,     ///< The type in `for (cudaTextureAddressMode &mode : tex.addressMode)`.
  };
  Kind What;
  Site Where;
};

/// A statement that allocates or frees an array of textures.
struct ArrayResize {
  Span Whole, Name;
  Span Count; ///< Empty if the array is freed.
};

/// What a parse error cost.
struct Doubt {
  enum Kind {
    LostName,         ///< The name of a texture, its type or a device function is not in the AST.
    UndeclaredCallee, ///< A texture is given to the undeclared function or macro Name.
    BlindCall,        ///< A call of the removed API has lost its texture.
    UnknownName,      ///< Nothing declares the name at At.
    ErrorDirective,   ///< An #error was reached.
  };
  Kind What;
  Place At;
  std::string Name = {};
  Place Spelled = {}; ///< Of a lost name, unless a macro pasted it.
};

struct MissingHeader {
  Place At;
  std::string Name;
};

/// Which of the live lanes of a warp reach a place together. The later of two verdicts prevails.
enum class Arrival {
  Unknown, ///< No kernel leads there.
  All,
  Some, ///< Or all, but that is not shown.
};

/// The shuffles and votes without a mask.
struct WarpFacts {
  std::map<Place, Arrival> Uses;   ///< By the name of the function, or by the word `asm`.
  std::set<Span> Code;             ///< The functions that lead to one.
  std::set<std::string> Functions; ///< The names of those that are no kernels.
};

/// How much of one file a parse read.
struct FileCoverage {
  llvm::BitVector Seen;      ///< By offset: the words that reached the parser.
  llvm::BitVector Accounted; ///< Those of them that no error swallowed.
  llvm::BitVector Arms;      ///< As Outline::Branches: those that were taken.
  Place IncludedAt;          ///< The first #include of it.
  bool IsLinked = false;     ///< It was read through a link in another folder.
};

/// What the preprocessor did.
struct Preprocessing {
  FileMap<FileCoverage> Files;          ///< All that were read, other than library headers.
  std::map<Place, unsigned> Expansions; ///< How often each macro was expanded.
  MacroValues Switches;                 ///< The macros that the unit's conditions ask about, at its end.
  std::set<std::string> FlagMacros;     ///< Those that -D defines.
  std::vector<MissingHeader> MissingHeaders;
  bool HasLibraryTemplates = false; ///< It includes a library other than the standard one and the CUDA runtime.
  /// It expands a macro that -D may define, and that stands for a name or a type: `POLICY` for `Cached`.
  bool HasOpenNames = false;
};

struct Facts {
  const SourceFile *Main = nullptr;
  Configuration Config;
  bool IsRdc = false;
  Preprocessing Text;

  Table<TextureDecl> Textures;
  Table<FunctionDecl> Functions;
  Table<Lambda> Lambdas;
  std::vector<Use> Uses;
  std::vector<Call> Calls;
  std::vector<Launch> Launches;
  LibraryCall AnyLibraryCall;          ///< The first that is given only plain values.
  LibraryCall LibraryCallWithCode;     ///< The first that is given a class or a function of the user's.
  Place EarlierSlot;                   ///< A texture with a slot that an earlier run has migrated.
  std::map<Place, uint64_t> Constants; ///< The bytes of each `__constant__` variable.
  std::vector<HostUse> HostUses;
  std::vector<Retyping> Retypings;
  std::vector<ArrayResize> Resizes;
  std::set<std::string> TypeNames;       ///< Typedefs of texture types.
  std::set<std::string> ArrayNames;      ///< Arrays of textures. One is among Textures only if device code names it.
  std::set<std::string> LegacyLinkage;   ///< Link names of functions with a removed type in their signature.
  std::set<Span> SharedNames;            ///< Spellings of a texture's name that also serve other than device code.
  std::set<Span> ArgumentCode;           ///< The functions that run while the arguments of a launch are worked out.
  std::set<std::string> ArgumentCallees; ///< The names of those of them that another unit may define.
  WarpFacts Warp;
  Meanings Meant;
  std::shared_ptr<const Mistakes> Misuse; ///< Null if the misuse checks are off.

  std::vector<Cause> Refusals;         ///< What rules out migrating this unit.
  std::vector<Finding> Findings;       ///< From Migration::inspect().
  std::vector<Finding> DeviceFindings; ///< Those that hold only if the device side has this code too.
  /// Names of the removed API that also mean something of the program's, in another instantiation or expansion.
  std::set<Place> Ambiguous;

  std::vector<Note> Errors; ///< In the user's files.
  /// By their file and offset, those in libraries, each with the user's line that led to it.
  std::map<std::string, Note> LibraryErrors;
  std::vector<Doubt> Doubts;

  /// The functions that read a texture, and those that call them.
  std::set<FunctionDeclId> readers() const;
  auto doubts(Doubt::Kind What) const {
    return llvm::make_filter_range(Doubts, [What](const Doubt &Each) { return Each.What == What; });
  }
  /// Whether the parse read File and, if Arm is not None, took that arm of it.
  bool reached(const SourceFile *File, int Arm) const;
};

} // namespace texmod
