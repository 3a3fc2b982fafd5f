// The #include lines that today's toolkit answers differently.
#include "migrations/removed/Search.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod::removed {

static Span lineOf(const Outline &Text, const IncludeLine &Line) {
  return {&Text.File, Text.File.lineStart(Text.Tokens[Line.Hash].Begin), Line.End};
}

static void removedHeader(Search &Tree, const Outline &Text, const IncludeLine &Line, const Row &Entry) {
  const Place At = Text.place(Line.Hash);
  const unsigned Begin = Line.Name.data() - Text.File.bytes().data();
  if (Entry.Is == Row::BuiltInHeader)
    Tree.addFromText(gone(At, Line.Name, Entry, "nvcc declares what it held", {{lineOf(Text, Line), ""}}));
  else if (Entry.New.empty())
    Tree.addFromText(gone(At, Line.Name, Entry, Entry.Advice));
  else
    Tree.addFromText(gone(At, Line.Name, Entry, "use '" + Entry.New + "'",
                          {{{&Text.File, Begin, Begin + unsigned(Line.Name.size())}, Entry.New.str()}}));
}

/// Where the files of Subject include Header; empty if they do not.
static Place includeOf(const Unit &Subject, StringRef Header) {
  for (const SourceFile *File : Subject.Files)
    if (File->bytes().contains(Header))
      for (const IncludeLine &Line : File->outline().Includes)
        if (Line.Name == Header && File->outline().isLive(Line.Hash))
          return File->outline().place(Line.Hash);
  return {};
}

/// <curand_kernel.h> used to include <cuda.h>. Without that, `#if CUDA_VERSION >= 9000` turns false.
static void versionThroughCurand(Search &Tree, const Unit &Subject) {
  const Place Curand = includeOf(Subject, "curand_kernel.h");
  auto UsesDriverHeader = [](const SourceFile *File) {
    return any_of(ArrayRef<StringRef>{"CUDA_VERSION", "CUresult", "CUdevice", "CUdeviceptr", "CUcontext", "cuInit"},
                  [&](StringRef Name) { return File->holdsWord(Name); });
  };
  if (Curand && Curand.File->isEditable() && !includeOf(Subject, "cuda.h") && any_of(Subject.Files, UsesDriverHeader)) {
    const unsigned Start = Curand.File->lineStart(Curand.Offset);
    Tree.addFromText(finding(
        Curand, "'curand_kernel.h' no longer includes 'cuda.h', which this unit needs; include it",
        {{{Curand.File, Start, Start}, "#include <cuda.h>" + Curand.File->newlineAt(Start).str(), Edit::Include}}));
  }
}

void checkHeaders(Search &Tree) {
  for (const SourceFile *File : Tree.Files)
    for (const Row &Entry : rows()) {
      if ((Entry.Is != Row::Header && Entry.Is != Row::BuiltInHeader) || !File->bytes().contains(Entry.Old))
        continue;
      for (const IncludeLine &Line : File->outline().Includes)
        if ((Entry.Old.ends_with("/") ? Line.Name.starts_with(Entry.Old) : Line.Name == Entry.Old) &&
            !Tree.Known.TreeHas(Line.Name))
          removedHeader(Tree, File->outline(), Line, Entry);
    }
  for (const Unit &Each : make_filter_range(Tree.Known.Units, std::mem_fn(&Unit::isWanted))) {
    versionThroughCurand(Tree, Each);
    if (const Place Old = includeOf(Each, "cublas.h"); Old && includeOf(Each, "cublas_v2.h"))
      Tree.addFromText(finding(Old, "from CUDA 12 on, a unit cannot include both 'cublas.h' and 'cublas_v2.h'; "
                                    "keep the one whose calls it makes"));
  }
}

} // namespace texmod::removed
