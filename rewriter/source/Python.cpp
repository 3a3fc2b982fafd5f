#include "source/Python.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod {

/// Calls Visit with the groups of each match of Pattern in File that no `#` precedes on its line.
static void forEachMatch(const SourceFile &File, const Regex &Pattern, function_ref<void(ArrayRef<StringRef>)> Visit) {
  SmallVector<StringRef> Groups;
  for (StringRef Rest = File.bytes(); Pattern.match(Rest, &Groups);
       Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
    const unsigned Offset = Groups[0].data() - File.bytes().data();
    if (!File.bytes().slice(File.lineStart(Offset), Offset).contains('#'))
      Visit(Groups);
  }
}

std::vector<PythonLookUp> lookUpsIn(const SourceFile &Script) {
  static const Regex Call(R"(\.get_(texref|surfref|function)\( *(["']([A-Za-z_0-9]+)["'] *\))?)");
  std::vector<PythonLookUp> Found;
  if (Script.holdsWord("get_texref") || Script.holdsWord("get_surfref") || Script.holdsWord("get_function"))
    forEachMatch(Script, Call, [&](ArrayRef<StringRef> Groups) {
      Found.push_back(
          {{&Script, unsigned(Groups[0].data() + 1 - Script.bytes().data())}, Groups[3], Groups[1] == "function"});
    });
  return Found;
}

std::vector<Span> referencesDeclaredIn(const SourceFile &File) {
  static const Regex Declaration("(texture|surface) *<[^<>;\n]+> *([A-Za-z_][A-Za-z_0-9]*)");
  std::vector<Span> Found;
  if (File.holdsWord("texture") || File.holdsWord("surface"))
    forEachMatch(File, Declaration, [&](ArrayRef<StringRef> Groups) {
      const unsigned Begin = Groups[2].data() - File.bytes().data();
      Found.push_back({&File, Begin, Begin + unsigned(Groups[2].size())});
    });
  return Found;
}

} // namespace texmod
