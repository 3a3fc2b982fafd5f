// A program's own copy of what the toolkit has since built in:
//   __device__ double atomicAdd(double *address, double value) { ... }
#include "migrations/removed/Search.h"
#include "source/Versions.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod::removed {
namespace {

struct BuiltIn {
  StringRef Name;
  StringRef FirstParameter; ///< Its type.
  StringRef Lacking;        ///< The condition under which the toolkit does not have it.
  StringRef Hallmark;       ///< A word of the usual copy, which does the same.
};

constexpr StringLiteral BeforeWideShuffles = "__CUDACC_VER_MAJOR__ < 7";

} // namespace

static std::vector<BuiltIn> builtIns() {
  std::vector<BuiltIn> All = {{"atomicAdd", "double *", "defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600", "atomicCAS"}};
  for (const Row &Entry : rows(Row::Warp))
    for (StringRef Type :
         {"double", "long long", "unsigned long long", "long", "unsigned long", "unsigned", "int64_t", "uint64_t"})
      if (Entry.Old.starts_with("__shfl"))
        All.push_back({Entry.Old, Type, BeforeWideShuffles, Entry.Old});
  return All;
}

/// The type of the first parameter of the function Name, without `const` and a needless `int`.
static std::string firstParameter(Word Name) {
  SmallVector<StringRef> Parts;
  for (Word Token = Name.next().next(); Token.Index != None && !is_contained({",", ")"}, Token.after());
       Token = Token.next())
    if (Token.spelling() != "const" && (Token.spelling() != "int" || Parts.empty()))
      Parts.push_back(Token.spelling());
  return join(Parts, " ");
}

/// The text of the global function that Name defines, if it does and every toolkit reads it.
static Span definitionOf(Word Name) {
  const Outline &Text = *Name.Text;
  const int Around = Text.functionAround(Name.Index);
  if (Around == None || Name.afterParens() != "{" || Name.before() == "::" || Text.Scopes[Around].Parent != None ||
      Text.text(Text.Scopes[Around].Header) == "template")
    return {};
  // `#if __CUDA_ARCH__ >= 300` guards nothing today, and `#if __CUDA_ARCH__ < 600` still holds on the host.
  const Condition Compiled = conditionAt(Text, Name.Index);
  if (asksAbout(Compiled, "_VER") || (!canHoldOn(Compiled, 0) && !canHoldOn(Compiled, OldestDevice)))
    return {};
  return Text.span(Text.Scopes[Around].Header, Text.Scopes[Around].Close);
}

void checkBuiltIns(Search &Tree) {
  const std::vector<BuiltIn> All = builtIns();
  for (const SourceFile *File : Tree.Files)
    for (const BuiltIn &Each : All)
      for (Word Name : mentions(*File, Each.Name)) {
        const Span Code = definitionOf(Name);
        if (!Code || firstParameter(Name) != Each.FirstParameter)
          continue;
        erase_if(Tree.Findings, [&](const Finding &Other) { return Code.contains(Other.At); });
        const std::string Message = "the toolkit has its own '" + Each.Name.str() + "' for these arguments; ";
        StringRef Body = Code.text().split('{').second;
        if (const Span Lines = ownLines(Code); !Lines)
          Tree.addFromText(finding(Name.place(), Message + "put this one under '#if " + Each.Lacking + "'"));
        else if (Body.contains(Each.Hallmark))
          Tree.addFromText(finding(Name.place(), Message + "keep this one for old ones", guarded(Lines, Each.Lacking)));
        else
          Tree.addFromText(toReview({Reason::OwnBuiltIn, Name.place(), {Each.Name}}, check::RemovedApi,
                                    guarded(Lines, Each.Lacking)));
      }
}

} // namespace texmod::removed
