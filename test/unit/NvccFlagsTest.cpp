#include "project/NvccFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <gtest/gtest.h>

using namespace texmod;

namespace {

/// The flags for nvcc that Line comes to, or the error.
std::string translate(const char *Line) {
  llvm::vfs::InMemoryFileSystem Files;
  Files.addFile("/build/more.rsp", 0, llvm::MemoryBuffer::getMemBuffer("-I\"a b\"\r\n-DMORE"));
  Files.addFile("/build/loop.rsp", 0, llvm::MemoryBuffer::getMemBuffer("-optf loop.rsp"));
  CompileFlags Flags;
  if (llvm::Error Failed = readFlags(splitWords(Line), "/build", Files, Flags))
    return toString(std::move(Failed));
  return llvm::join(Flags.forNvcc(), "|");
}

TEST(NvccFlags, TakesEverySpellingOfAnOption) {
  EXPECT_EQ(translate("-Ia -I b -I=c --include-path /d,e"), "-I/build/a|-I/build/b|-I/build/c|-I/d|-I/build/e");
  EXPECT_EQ(translate("-DA=1,B --define-macro=C -U D -DL=1\\\\,2"), "-DA=1|-DB|-DC|-UD|-DL=1\\,2");
  EXPECT_EQ(translate("-isystem=/s --std c++14 -dc"), "-isystem|/s|-std=c++14|-rdc=true");
}

TEST(NvccFlags, LooksIntoHostFlagsAndFilesButNotIntoOtherTools) {
  EXPECT_EQ(translate("ccache nvcc -Xcompiler '-fPIC -DHOST,-fopenmp' -Xptxas -Dno -o -Ino.o"),
            "-DHOST|-Xcompiler=-fopenmp");
  EXPECT_EQ(translate("--options-file more.rsp"), "-DMORE|-I/build/a b");
}

TEST(NvccFlags, NamesWhatIsWrong) {
  EXPECT_EQ(translate("@loop.rsp"), "option files include each other without end");
  EXPECT_EQ(translate("-optf absent"), "cannot read the option file '/build/absent': No such file or directory");
}

} // namespace
