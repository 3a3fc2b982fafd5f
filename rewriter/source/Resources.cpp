#include "source/Resources.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

ArrayRef<Resource> shimHeaders() {
  static const Resource Files[] = {
#include "ShimHeaders.inc"
  };
  return Files;
}

ArrayRef<Resource> preludeHeaders() {
  static const Resource Files[] = {
#include "PreludeHeaders.inc"
  };
  return Files;
}

bool isShimHeader(const SourceFile &File) {
  constexpr size_t HeadSize = 600;
  StringRef Head = File.bytes().take_front(HeadSize);
  return Head.contains("#ifndef TEXMOD_" + sys::path::stem(File.path()).upper() + "_H");
}

} // namespace texmod
