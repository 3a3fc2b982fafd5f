#include "source/Versions.h"

#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace texmod {

constexpr int64_t PerMajor = 1000;

std::optional<int64_t> versionMacro(StringRef Macro, int64_t Version) {
  if (Macro == "CUDART_VERSION" || Macro == "CUDA_VERSION")
    return Version;
  return Macro == "__CUDACC_VER_MAJOR__" ? std::optional(Version / PerMajor) : std::nullopt;
}

bool canHoldFrom(const Condition &Test, int64_t Oldest) {
  // The answer can change only at a version that the condition names.
  SmallVector<int64_t> Versions = {Oldest};
  Test.forEachNumber([&](int64_t Number) {
    if (Number > 0 && Number < PerMajor * PerMajor)
      Versions.append({Number, Number + 1, Number * PerMajor, (Number + 1) * PerMajor});
  });
  return any_of(Versions, [&](int64_t Version) {
    auto Answer = [&](Condition::Question Asks, StringRef Macro) -> Condition::Value {
      if (is_contained({"__INTELLISENSE__", "__CDT_PARSER__", "__JETBRAINS_IDE__", "__CLION_IDE__"}, Macro))
        return 0; // Only an editor defines these.
      return Asks == Condition::Question::ValueOf ? versionMacro(Macro, Version) : std::nullopt;
    };
    return Version >= Oldest && Test.evaluate(Answer) != 0;
  });
}

bool canHoldOn(const Condition &Test, int64_t Device) {
  return Test.evaluate([&](Condition::Question Asks, StringRef Macro) -> Condition::Value {
    if (Macro != "__CUDA_ARCH__")
      return std::nullopt;
    return Asks == Condition::Question::IsDefined ? Device != 0 : Device;
  }) != 0;
}

} // namespace texmod
