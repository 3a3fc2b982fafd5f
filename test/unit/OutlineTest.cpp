#include "frontend/Dialect.h"
#include "source/LegacyNames.h"

#include <gtest/gtest.h>

using namespace texmod;

namespace {

SourceFile file(const char *Bytes) { return {"test.cu", Bytes, true}; }

TEST(Outline, LeavesOutCommentsStringsParametersAndDeadCode) {
  const SourceFile File = file("// x\n\"x\" R\"(x)\"\n#define A(x) x\n#if 0\nx\n#elif CUDART_VERSION < 4000\nx\n"
                               "#else\nx\n#endif\n#define B x\n");
  std::vector<unsigned> Lines;
  for (int Index : File.outline().mentions("x"))
    Lines.push_back(File.lineOf(File.outline().Tokens[Index].Begin));
  EXPECT_EQ(Lines, (std::vector<unsigned>{9, 11}));
}

TEST(Outline, AnArmHoldsOnlyIfNoEarlierOneDoes) {
  const SourceFile File = file("#ifndef A\n#elif B > 1\n#else\n#endif\n");
  auto Taken = [&](const Pins &Macros) {
    std::string Marks;
    for (const Branch &Arm : File.outline().Branches)
      Marks += valueWith(Arm.Holds, {}, Macros) == 0 ? '-' : 'x';
    return Marks;
  };
  EXPECT_EQ(Taken({{"B", {2}}}), "x--");
  EXPECT_EQ(Taken({{"A", {0}}, {"B", {2}}}), "-x-");
  EXPECT_EQ(Taken({{"A", {0}}}), "--x");
}

TEST(Outline, KeepsBracesStraightAcrossAlternatives) {
  const SourceFile File =
      file("namespace n {\n#if A\nvoid f() {\n#else\nvoid f(int) {\n#endif\ninside; }\nbetween; }\n");
  const Outline &Text = File.outline();
  EXPECT_NE(Text.functionAround(Text.mentions("inside").front()), None);
  EXPECT_EQ(Text.functionAround(Text.mentions("between").front()), None);
  EXPECT_EQ(Text.functionAround(Text.size()), None);
}

TEST(Outline, ReadsIncludesThatAreCutShortOrFollowedByText) {
  const SourceFile File = file("#include <a/b.h> junk\n#include MACRO\n#include <\n");
  std::vector<std::string> Names;
  for (const IncludeLine &Line : File.outline().Includes)
    Names.push_back(Line.Name.str());
  EXPECT_EQ(Names, (std::vector<std::string>{"a/b.h", "", ""}));
}

TEST(LegacyTokens, TellsTypesFromComparisonsAndMembers) {
  EXPECT_EQ(legacyTokens(file("texture /* */ <float, 2> t; ::cudaUnbindTexture(t);")).size(), 2U);
  EXPECT_TRUE(legacyTokens(file("if (texture < n && m > 0) gl::texture<int> t; api.cudaBindTexture();")).empty());
}

TEST(Dialect, ClosesUpLaunchesAtTheSameLength) {
  EXPECT_EQ(respell(file("k<T> << <n >> 1, f(a >> b)> > > (x);")), "k<T> <<< n >> 1, f(a >> b)>>>   (x);");
  EXPECT_EQ(respell(file("friend S &operator<< <>(S &, V<V<V<int>> > v);")), std::nullopt);
}

TEST(Dialect, HidesTheDefinitionsOfAPinnedMacro) {
  EXPECT_EQ(respell(file("#define DIM 2\n#undef DIM\nDIM"), {{"DIM", {3}}}), "#define $IM 2\n#undef $IM\nDIM");
}

} // namespace
