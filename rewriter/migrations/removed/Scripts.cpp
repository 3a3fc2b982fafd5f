// References that Python declares or looks up, as with PyCUDA. Nothing here can migrate them.
#include "migrations/removed/Search.h"
#include "source/Python.h"

using namespace llvm;

namespace texmod::removed {

/// Where a source or a script declares the reference Name.
static Place declarationOf(StringRef Name, const Search &Tree) {
  for (const SourceFile *File : concat<const SourceFile *const>(Tree.Known.Scripts, Tree.Files))
    for (Span Each : File->holdsWord(Name) ? referencesDeclaredIn(*File) : std::vector<Span>())
      if (Each.text() == Name)
        return Each.begin();
  return {};
}

void checkScripts(Search &Tree) {
  constexpr StringLiteral Remedy = ", and CUDA 12 compiles none; give the kernel a cudaTextureObject_t parameter, and "
                                   "create the object in Python";
  std::set<Place> Told;
  for (const SourceFile *Script : make_filter_range(Tree.Known.Scripts, isPython))
    for (const PythonLookUp &Each : lookUpsIn(*Script)) {
      if (Each.IsOfKernel)
        continue;
      Tree.Findings.push_back(finding(Each.At, "Python looks a reference up by its name" + Remedy));
      if (const Place Declared = declarationOf(Each.Name, Tree)) {
        Tree.Findings.back().Notes.push_back({Declared, "'" + Each.Name.str() + "' is declared here"});
        Told.insert(Declared);
      }
    }
  for (const SourceFile *Script : make_filter_range(Tree.Known.Scripts, isPython))
    for (Span Name : referencesDeclaredIn(*Script))
      if (!Told.count(Name.begin()))
        Tree.Findings.push_back(finding(Name.begin(), "a Python string declares a reference" + Remedy));
}

} // namespace texmod::removed
