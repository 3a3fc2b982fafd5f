// The conditions of #if directives: their values, and the macros that make them hold.
#include "source/Solver.h"
#include "source/Versions.h"

#include <llvm/ADT/StringExtras.h>

#include <gtest/gtest.h>

using namespace texmod;

namespace {

/// Spaces stand between the tokens of Text.
Condition parse(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Tokens;
  llvm::SplitString(Text, Tokens);
  return Condition::parse(Tokens);
}

Condition::Value valueOf(llvm::StringRef Text) { return valueWith(parse(Text), {}, {}); }

Solution solutionOf(llvm::StringRef Text, const MacroValues &Current = {}, const Pins &Fixed = {}) {
  return solve(parse(Text), Current, Fixed, [](llvm::StringRef, std::vector<Pin> &) {});
}

TEST(Condition, FollowsThePreprocessorsArithmetic) {
  EXPECT_EQ(valueOf("1 + 2 * 3 << 1"), 14);
  EXPECT_EQ(valueOf("0x10UL - 010"), 8);
  EXPECT_EQ(valueOf("UNDEFINED ? 4 : - 5"), -5);
  EXPECT_EQ(valueOf("! defined ( X ) && ! defined Y"), 1);
}

TEST(Condition, HasNoValueWhereThePreprocessorHasNone) {
  EXPECT_EQ(valueOf("1 / 0"), std::nullopt);
  EXPECT_EQ(valueOf("1 +"), std::nullopt);
  EXPECT_EQ(valueOf("0 && 1 / 0"), 0);
}

TEST(Solver, ChangesOnlyTheMacrosThatItMust) {
  const Solution Way = solutionOf("defined FAST && DIM > 2 && DIM < 4", {{"FAST", parse("1")}});
  EXPECT_EQ(Way.Outcome, Solution::Found);
  EXPECT_EQ(Way.Changes, (Pins{{"DIM", {3}}}));
}

TEST(Solver, UndefinesAMacro) {
  EXPECT_EQ(solutionOf("! defined FAST", {{"FAST", parse("1")}}).Changes, (Pins{{"FAST", {}}}));
}

TEST(Solver, LeavesFixedMacrosAlone) {
  EXPECT_EQ(solutionOf("DIM == 3", {}, {{"DIM", {2}}}).Outcome, Solution::Impossible);
}

TEST(Solver, TellsWhatFollowsFromACondition) {
  EXPECT_TRUE(implies(parse("DIM > 2"), parse("defined DIM && DIM != 1")));
  EXPECT_FALSE(implies(parse("defined A || defined B"), parse("defined A")));
}

TEST(Versions, TellsArmsThatOnlyOldToolkitsTake) {
  EXPECT_FALSE(canHoldFrom(parse("CUDART_VERSION < 12000 && defined FAST"), FirstWithoutReferences));
  EXPECT_TRUE(canHoldFrom(parse("CUDART_VERSION < 12000 || defined FAST"), FirstWithoutReferences));
}

} // namespace
