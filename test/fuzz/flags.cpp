// Any command line is read or refused, also one whose option file holds the same text.
#include "project/NvccFlags.h"

#include "llvm/Support/VirtualFileSystem.h"

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const llvm::StringRef Line(Data, Size);
  llvm::vfs::InMemoryFileSystem Files;
  Files.addFile("/build/f", 0, llvm::MemoryBuffer::getMemBufferCopy(Line.split('\n').second));
  texmod::CompileFlags Flags;
  if (llvm::errorToBool(texmod::readFlags(texmod::splitWords(Line), "/build", Files, Flags)))
    return 0;
  for (const std::string &Folder : Flags.IncludeFolders)
    if (Folder.front() != '/')
      std::abort();
  (void)Flags.forNvcc();
  return 0;
}
