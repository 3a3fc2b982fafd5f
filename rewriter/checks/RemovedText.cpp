// The part of texmod-removed-api that reads text, parsed or not.
#include "checks/Checks.h"
#include "checks/RemovedNames.h"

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

void unparsedFields(const Outline &Text, llvm::function_ref<bool(int)> WasSeen, std::vector<Finding> &Findings) {
  const bool IsC = llvm::sys::path::extension(Text.File.path()) == ".c";
  for (StringRef Field : Fields)
    for (int Name : Text.mentions(Field)) {
      int First = Name - 2;
      for (int Depth = 0; First > 0 && (Depth > 0 || Text.text(First) == "]"); --First)
        Depth += int(Text.text(First) == "]") - int(Text.text(First) == "[");
      if (WasSeen(Name) || !is_contained({".", "->"}, Text.text(Name - 1)) ||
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

} // namespace

bool isRemovedIntrinsic(StringRef Name) { return lookUp(Intrinsics, Name) || lookUp(WarpFunctions, Name); }

bool namesRemovedApi(const SourceFile &File) {
  auto IsNamed = [&](StringRef Word) { return !File.mentions(Word).empty(); };
  auto IsCalled = [&](const Renaming &Entry) { return IsNamed(Entry.Old); };
  return any_of(Fields, IsNamed) || any_of(Intrinsics, IsCalled) || any_of(WarpFunctions, IsCalled) ||
         any_of(Reshaped, IsCalled) || IsNamed("ThreadSynchronize") || IsNamed("ThreadExit");
}

std::vector<Finding> checkText(const std::vector<Unit> &Units, ArrayRef<const SourceFile *> Sources) {
  std::vector<Finding> Findings;
  std::map<const SourceFile *, std::vector<const std::vector<bool> *>, ByPath> Files;
  for (const SourceFile *File : Sources)
    Files[File];
  for (const Unit &Each : Units) {
    for (const SourceFile *File : Each.Files)
      if (Each.Is == Unit::Given && File->isEditable())
        Files[File];
    for (const Facts &Found : Each.Parses) {
      for (const auto &[File, Seen] : Found.Seen)
        if (File->isEditable())
          Files[File].push_back(&Seen);
      for (const Note &Missing : Found.MissingHeaders)
        if (Missing.At &&
            (StringRef(Missing.Message).starts_with("'cutil") || StringRef(Missing.Message).contains("/cutil")))
          Findings.push_back(finding(Missing.At,
                                     "the cutil headers left the SDK with CUDA 5; replace their macros with "
                                     "checks of your own, or with helper_cuda.h from the CUDA samples"));
    }
  }

  for (const auto &Entry : Files) {
    const SourceFile &File = *Entry.first;
    if (File.bytes().contains("cudaDeviceProp"))
      unparsedFields(
          File.outline(),
          [&](int Token) {
            return any_of(Entry.second,
                          [&](const std::vector<bool> *Seen) { return (*Seen)[File.outline().Tokens[Token].Begin]; });
          },
          Findings);
    if (File.bytes().contains("cudaThread"))
      for (const Renaming &Call : ThreadCalls)
        for (int Name : File.outline().mentions(Call.Old)) // A program may have brought the function back itself.
          if (isGlobalName(File.outline(), Name) &&
              !is_contained({"cudaError_t", "cudaError", "CUDARTAPI"}, File.outline().text(Name - 1)))
            Findings.push_back(renamed(File.outline().span(Name), Call));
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
