// The part of texmod-removed-api that reads text, parsed or not.
#include "checks/Checks.h"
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

void unparsedFields(const Outline &Text, function_ref<bool(Place)> WasSeen, std::vector<Finding> &Findings) {
  const bool IsC = llvm::sys::path::extension(Text.File.path()) == ".c";
  for (StringRef Field : Fields)
    for (int Name : Text.mentions(Field)) {
      int First = Name - 2;
      for (int Depth = 0; First > 0 && (Depth > 0 || Text.text(First) == "]"); --First)
        Depth += int(Text.text(First) == "]") - int(Text.text(First) == "[");
      if (WasSeen(Text.place(Name)) || !is_contained({".", "->"}, Text.text(Name - 1)) ||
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
  auto TestsVersion = [](const Branch *Arm) { return StringRef(Arm->Condition).contains("_VER"); };
  return Close != None && !declares(Text, Name) && isGlobalName(Text, Name) &&
         count_if(seq(Open, Close), IsComma) == 2 && none_of(Text.armsAround(Name), TestsVersion);
}

/// Whether the token at Index is in a function that says it runs on the device.
bool isInDeviceFunction(const Outline &Text, int Index) {
  const int Around = Text.functionAround(Index);
  return Around != None && any_of(seq(Text.Scopes[Around].Header, Text.Scopes[Around].Open), [&](int Word) {
           return Text.text(Word) == "__device__" || Text.text(Word) == "__global__";
         });
}

/// Whether File may give Name a meaning of its own: it does something other than call it.
bool mayDefine(const SourceFile &File, StringRef Name) {
  if (!File.bytes().contains(Name))
    return false;
  const Outline &Text = File.outline();
  return any_of(Text.Macros, [&](const MacroDefinition &Macro) { return Text.text(Macro.Name) == Name; }) ||
         any_of(Text.mentions(Name), [&](int At) { return Text.text(Text.next(At)) != "(" || declares(Text, At); });
}

/// The calls of removed intrinsics that were not parsed, where the name can only be the toolkit's.
void unparsedIntrinsics(const std::vector<Unit> &Units, function_ref<bool(Place)> WasSeen,
                        std::vector<Finding> &Findings) {
  auto MayHideNames = [](const Facts &Found) { return !Found.MissingHeaders.empty() || Found.HasLibraryTemplates; };
  for (const Renaming &Entry : Intrinsics) {
    std::map<const SourceFile *, bool, ByPath> IsToolkits;
    for (const Unit &Each : Units) {
      if (Each.Parses.empty())
        continue;
      const bool IsPlain = none_of(Each.Parses, MayHideNames) &&
                           none_of(Each.Files, [&](const SourceFile *File) { return mayDefine(*File, Entry.Old); });
      for (const SourceFile *File : Each.Files)
        IsToolkits.emplace(File, File->isEditable()).first->second &= IsPlain && Each.Is == Unit::Given;
    }
    for (const auto &[File, Holds] : IsToolkits)
      for (int Name : Holds ? File->mentions(Entry.Old) : ArrayRef<int>())
        if (const Outline &Text = File->outline();
            !WasSeen(Text.place(Name)) && isGlobalName(Text, Name) && isInDeviceFunction(Text, Name))
          Findings.push_back(renamed(Text.span(Name), Entry));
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
    for (const Facts &Found : Each.Parses)
      for (const auto &[File, Seen] : Found.Seen)
        if (File->isEditable())
          Files[File].push_back(&Seen);
  }

  auto WasSeen = [&](Place At) {
    return any_of(Files[At.File], [&](const std::vector<bool> *Seen) { return (*Seen)[At.Offset]; });
  };
  unparsedIntrinsics(Units, WasSeen, Findings);

  for (const auto &Entry : Files) {
    const SourceFile &File = *Entry.first;
    if (File.bytes().contains("cudaDeviceProp"))
      unparsedFields(File.outline(), WasSeen, Findings);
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
