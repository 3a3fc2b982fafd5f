// The planner on facts made by hand: no parse is involved.
#include "migrations/textures/plan/Plan.h"

#include <gtest/gtest.h>

using namespace texmod;

namespace {

class PlanTest : public testing::Test {
protected:
  PlanTest() { addUnit(); }

  void addUnit() {
    const SourceFile &File = Files.emplace_back(std::to_string(Files.size()) + ".cu", std::string(1000, ' '), true);
    Units.push_back({&File, Unit::Given, {&File}, {Facts{&File}}, {}});
  }
  Facts &facts() { return Units.back().Parses.front(); }
  Position next() { return {{facts().Main, ++Offset}, {}, int(facts().Textures.size())}; }

  int texture(const std::string &Name, const std::string &Scope = "") {
    TextureDecl D{Name, Scope, next(), int(facts().Textures.size())};
    D.Fetched = D.Arguments = "float";
    D.IsExported = true;
    facts().Textures.push_back(D);
    return D.First;
  }
  int function(const std::string &Name, FunctionDecl::Space Runs, bool IsDefinition = true) {
    FunctionDecl D{Name, "", Name, next(), int(facts().Functions.size()), Runs, IsDefinition};
    D.Paren.Text = {facts().Main, Offset, Offset + 1};
    facts().Functions.push_back(D);
    return D.First;
  }
  void read(int Function, int Texture) {
    Use U{{next(), Function}, Texture};
    U.IsFetched = true;
    facts().Uses.push_back(U);
  }
  Call &call(int Caller, int Callee) {
    Call C{{next(), Caller}, Callee, facts().Functions[Callee].Runs == FunctionDecl::Kernel};
    C.Instance = Offset;
    C.Paren.Text = {facts().Main, Offset, Offset + 1};
    return facts().Calls.emplace_back(C);
  }

  const Plan &plan() {
    Whole = std::make_unique<Program>(Units, Options);
    return *(Chosen = std::make_unique<Plan>(*Whole));
  }
  std::string parameters(int Function) const {
    std::string Names;
    for (const Parameter &Each : Chosen->Parameters[Whole->function(0, Function)])
      Names += Each.Name + " ";
    return Names;
  }

  PlanOptions Options;

private:
  std::deque<SourceFile> Files;
  std::vector<Unit> Units;
  std::unique_ptr<Program> Whole;
  std::unique_ptr<Plan> Chosen;
  unsigned Offset = 0;
};

TEST_F(PlanTest, ParametersClimbToTheKernelInOrderOfDeclaration) {
  const int A = texture("a"), B = texture("b");
  const int Leaf = function("leaf", FunctionDecl::Device), Other = function("other", FunctionDecl::Device);
  const int Kernel = function("kernel", FunctionDecl::Kernel), Main = function("main", FunctionDecl::Host);
  read(Leaf, B);
  read(Kernel, A);
  call(Leaf, Leaf);
  call(Kernel, Leaf);
  call(Kernel, Other);
  call(Main, Kernel);
  plan();
  EXPECT_EQ(parameters(Leaf), "b ");
  EXPECT_EQ(parameters(Kernel), "a b ");
  EXPECT_EQ(parameters(Other), "");
  EXPECT_EQ(parameters(Main), "");
}

TEST_F(PlanTest, AFixedSignatureCostsOnlyTheTexturesBehindIt) {
  const int A = texture("a"), B = texture("b");
  const int Leaf = function("leaf", FunctionDecl::Device), Kernel = function("kernel", FunctionDecl::Kernel);
  read(Leaf, A);
  read(Kernel, B);
  Call &Pointer = call(Kernel, Leaf);
  Pointer.Escape = "is used through a pointer";
  const Plan &Result = plan();
  EXPECT_TRUE(Result.Routes[A].IsSlot);
  EXPECT_EQ(Result.Routes[A].Reason.At, Pointer.Where.At);
  EXPECT_EQ(Result.Routes[A].Reason.Message, "'leaf' is used through a pointer");
  EXPECT_EQ(parameters(Kernel), "b ");
}

TEST_F(PlanTest, TheOverloadsOfOneCallGainTheSameParameters) {
  const int A = texture("a");
  const int Reads = function("reads", FunctionDecl::Device), Plain = function("plain", FunctionDecl::Device);
  const int Kernel = function("kernel", FunctionDecl::Kernel);
  read(Reads, A);
  const unsigned Instance = call(Kernel, Reads).Instance;
  call(Kernel, Plain).Instance = Instance;
  plan();
  EXPECT_EQ(parameters(Plain), "a ");
}

TEST_F(PlanTest, NamesakesAreToldApartOnlyWhereTheyMeet) {
  const int Left = texture("tex", "left::"), Right = texture("tex", "outer::right::");
  const int One = function("one", FunctionDecl::Device), Both = function("both", FunctionDecl::Kernel);
  read(One, Left);
  read(Both, Right);
  call(Both, One);
  plan();
  EXPECT_EQ(parameters(One), "tex ");
  EXPECT_EQ(parameters(Both), "left_tex right_tex ");
}

TEST_F(PlanTest, ALaunchBeforeTheDeclarationForcesASlot) {
  const int Kernel = function("kernel", FunctionDecl::Kernel);
  call(function("main", FunctionDecl::Host), Kernel);
  read(Kernel, texture("late"));
  EXPECT_TRUE(plan().Routes.front().IsSlot);
}

TEST_F(PlanTest, AnotherUnitMayLaunchOnlyIfRdcSharesTheTexture) {
  read(function("kernel", FunctionDecl::Kernel), texture("table"));
  facts().IsRdc = true;
  addUnit();
  facts().Textures[texture("table")].Storage = TextureDecl::Extern;
  const int Prototype = function("kernel", FunctionDecl::Kernel, false);
  call(function("main", FunctionDecl::Host), Prototype);
  ASSERT_EQ(plan().Routes.size(), 1U);
  EXPECT_TRUE(plan().Routes.front().IsSlot);
  facts().IsRdc = true;
  EXPECT_FALSE(plan().Routes.front().IsSlot);
}

TEST_F(PlanTest, TwoProgramsWithTheSameNamesStayApart) {
  read(function("kernel", FunctionDecl::Kernel), texture("tex"));
  addUnit();
  const int Kernel = function("kernel", FunctionDecl::Kernel);
  read(Kernel, texture("tex"));
  facts().Functions[Kernel].Obstacle = "is declared through a typedef";
  const Plan &Result = plan();
  ASSERT_EQ(Result.Routes.size(), 2U);
  EXPECT_FALSE(Result.Routes[0].IsSlot);
  EXPECT_TRUE(Result.Routes[1].IsSlot);
}

TEST_F(PlanTest, ForcedSlotsChangeNoSignature) {
  const int Kernel = function("kernel", FunctionDecl::Kernel);
  read(Kernel, texture("tex"));
  Options.ForceSlots = true;
  EXPECT_TRUE(plan().Routes.front().IsSlot);
  EXPECT_EQ(parameters(Kernel), "");
}

} // namespace
