#include "project/NvccFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <gtest/gtest.h>

using namespace texmod;

namespace {

using Words = std::vector<std::string>;

CompileFlags read(const char *Line) {
  llvm::vfs::InMemoryFileSystem Files;
  CompileFlags Flags;
  llvm::cantFail(readFlags(splitWords(Line), "/build", Files, Flags));
  return Flags;
}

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
  EXPECT_EQ(read("-optf absent -DAFTER").MissingFiles, Words{"/build/absent"});
  EXPECT_EQ(translate("g++ @absent -DAFTER"), "-DAFTER");
}

TEST(NvccFlags, SplitsAtCommasOnlyForNvcc) {
  EXPECT_EQ(read("ccache /usr/bin/g++-12 -DPAIR=a,b").Macros, Words{"-DPAIR=a,b"});
  EXPECT_EQ(read("nvcc -DPAIR=a,b").Macros, (Words{"-DPAIR=a", "-Db"}));
  EXPECT_EQ(read("-DSIZES=1,2").Macros, Words{"-DSIZES=1,2"});
}

TEST(NvccFlags, TakesTheSpellingsOfWindows) {
  EXPECT_EQ(translate(R"(cl.exe /I..\inc /I "a b\c" /DA=1,B /D C /DD#3 /UE /FIsub\pch.h /std:c++14)"),
            "-DA=1\\,B|-DC|-DD=3|-UE|-I/build/../inc|-I/build/a b/c|-include|sub/pch.h|-std=c++14");
  EXPECT_EQ(translate(R"(nvcc -Xcompiler "/EHsc /DHOST" -I.\x)"), "-DHOST|-I/build/x");
  EXPECT_EQ(translate("nvcc -c /Users/me/a.cu /Data/b.cu"), "");
}

TEST(NvccFlags, KeepsWhatAHostCompilerNeeds) {
  const CompileFlags Flags = read("nvcc -ccbin tools/g++ -ftz=true -maxrregcount=8 -fPIC -arch=sm_90a -Xcompiler "
                                  "-mavx,-MD,-fplugin=x.so,-fdump-tree-all,-std=gnu++0x");
  EXPECT_EQ(Flags.HostCompiler, "/build/tools/g++");
  EXPECT_EQ(Flags.HostFlags, (Words{"-fPIC", "-mavx", "-std=gnu++0x"}));
  EXPECT_EQ(Flags.Standard, "c++11");
  EXPECT_EQ(Flags.Targets, Words{"90a"});
  EXPECT_EQ(read("clang++-19 -c a.cpp").HostCompiler, "clang++-19");
  EXPECT_EQ(read("clang++-19 -c a.cu").HostCompiler, "");
}

} // namespace
