// The gate takes a fix whole or not at all.
#include "edit/Gate.h"

#include <gtest/gtest.h>

using namespace texmod;

namespace {

class GateTest : public testing::Test {
protected:
  std::string result() const { return applyEdits(File.bytes(), Edits.edits().at(&File)); }

  const SourceFile File{"a.cu", "0123456789", true}, Outside{"b.cu", "0123456789", false};
  Gate Edits;
};

TEST_F(GateTest, MakesARepeatedEditOnce) {
  EXPECT_FALSE(Edits.admit(Edit{{&File, 2, 2}, "a"}));
  EXPECT_FALSE(Edits.admit(Edit{{&File, 2, 2}, "a"}));
  EXPECT_EQ(result(), "01a23456789");
}

TEST_F(GateTest, TakesNothingOfAFixThatOverlapsAnother) {
  EXPECT_FALSE(Edits.admit(Edit{{&File, 4, 7}, "a"}));
  EXPECT_EQ(Edits.admit({Edit{{&File, 0, 1}, "b"}, Edit{{&File, 6, 8}, "c"}}).Why, Reason::EditsOverlap);
  EXPECT_EQ(result(), "0123a789");
}

TEST_F(GateTest, TakesNothingOfAFixThatLeavesTheGivenFolders) {
  EXPECT_EQ(Edits.admit({Edit{{&File, 0, 1}, "a"}, Edit{{&Outside, 0, 1}, "b"}}).Why, Reason::OutsideFolders);
  EXPECT_TRUE(Edits.edits().empty());
}

} // namespace
