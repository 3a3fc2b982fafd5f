// The part of texmod-removed-api that reads text, parsed or not.
#include "migrations/removed/RemovedApi.h"
#include "migrations/removed/RemovedNames.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {
namespace {

using namespace removed;

/// Whether Text declares a cudaDeviceProp, or a pointer or reference to one, called Name.
bool declaresProperties(const Outline &Text, StringRef Name) {
  return any_of(Text.mentions("cudaDeviceProp"), [&](int Type) {
    int Next = Text.next(Type);
    while (is_contained({"*", "&", "const"}, Text.text(Next)))
      Next = Text.next(Next);
    return Text.text(Next) == Name;
  });
}

bool changesOperand(StringRef Operator) {
  return Operator == "++" || Operator == "--" ||
         (Operator.ends_with("=") && !is_contained({"==", "!=", "<=", ">="}, Operator));
}

void unparsedFields(const Outline &Text, const Coverage &Read, std::vector<Finding> &Findings) {
  const bool IsC = llvm::sys::path::extension(Text.File.path()) == ".c";
  for (StringRef Field : Fields)
    for (int Name : Text.mentions(Field)) {
      int First = Name - 2;
      for (int Depth = 0; First > 0 && (Depth > 0 || Text.text(First) == "]"); --First)
        Depth += int(Text.text(First) == "]") - int(Text.text(First) == "[");
      if (Read.wasSeenToday(Text.place(Name)) || !is_contained({".", "->"}, Text.text(Name - 1)) ||
          !declaresProperties(Text, Text.text(First)))
        continue;
      while (is_contained({".", "->", "::"}, Text.text(First - 1)) && Text.isWord(First - 2))
        First -= 2;
      const bool IsSimple = !IsC && !is_contained({".", "->", "::", "&", "++", "--"}, Text.text(First - 1)) &&
                            !changesOperand(Text.text(Name + 1));
      Findings.push_back(removed::field(Text.place(Name), Field, Text.span(First, Name),
                                        IsSimple ? Text.span(First, Name - 2) : Span(), Text.text(Name - 1) == "->"));
    }
}

/// Whether the token at Name starts a call with three arguments that no test of the toolkit's version guards.
bool isOldContextCall(const Outline &Text, int Name) {
  const int Open = Name + 1, Close = Text.text(Open) == "(" ? Text.closer(Open) : None;
  auto IsComma = [&](int Index) { return Text.text(Index) == "," && Text.Tokens[Index].Paren == Open; };
  auto TestsVersion = [](const Branch *Arm) { return asksAbout(Arm->Holds, "_VER"); };
  return Close != None && !declares(Text, Name) && isGlobalName(Text, Name) &&
         count_if(seq(Open, Close), IsComma) == 2 && none_of(Text.armsAround(Name), TestsVersion);
}

} // namespace

std::vector<Finding> removed::checkText(const Evidence &Known) {
  FileSet Files(Known.Sources.begin(), Known.Sources.end());
  for (const Unit &Each : Known.Units)
    if (Each.isWanted())
      copy_if(Each.Files, std::inserter(Files, Files.end()), std::mem_fn(&SourceFile::isEditable));

  std::vector<Finding> Findings;
  for (const SourceFile *Source : Files) {
    const SourceFile &File = *Source;
    if (File.bytes().contains("cudaDeviceProp"))
      unparsedFields(File.outline(), Known.Read, Findings);
    if (File.bytes().contains("cudaThread"))
      for (const Renaming &Call : ThreadCalls)
        for (int Name : File.outline().mentions(Call.Old)) // A program may have brought the function back itself.
          if (isGlobalName(File.outline(), Name) &&
              !is_contained({"cudaError_t", "cudaError", "CUDARTAPI"}, File.outline().text(Name - 1)))
            Findings.push_back(renamed(File.outline().span(Name), Call));
    for (int Name : File.mentions("cuCtxCreate"))
      if (const Outline &Text = File.outline(); isOldContextCall(Text, Name))
        Findings.push_back(finding(Text.place(Name),
                                   "'cuCtxCreate' takes four arguments in CUDA 13; there, pass NULL after the first"));
    for (StringRef LookUp : {"cuModuleGetTexRef", "cuModuleGetSurfRef"})
      for (int Name : File.mentions(LookUp))
        if (File.outline().text(Name + 1) == "(" && File.outline().functionAround(Name) != None)
          Findings.push_back(
              finding(File.outline().place(Name), "CUDA 12 compiles no reference for '" + LookUp +
                                                      "' to find; create an object with cuTexObjectCreate or "
                                                      "cuSurfObjectCreate and pass it to the kernel"));
  }
  return Findings;
}

} // namespace texmod
