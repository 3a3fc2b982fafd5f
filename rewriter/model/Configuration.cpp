#include "model/Configuration.h"

#include "source/Versions.h"

using namespace llvm;

namespace texmod {

bool Configuration::isForOldToolkit() const {
  return any_of(Macros, [](const auto &Entry) {
    const std::optional<int64_t> First = versionMacro(Entry.first, FirstWithoutReferences);
    return First && Entry.second.Number < First;
  });
}

bool Configuration::isForDevice() const {
  const auto Found = Macros.find(DeviceMacro);
  return Found != Macros.end() && Found->second.Number;
}

bool Configuration::isForOldDevice() const {
  return isForDevice() && Macros.find(DeviceMacro)->second.Number < OldestDevice;
}

std::string Configuration::describe() const {
  std::string Text;
  for (const auto &[Name, Value] : Macros)
    Text +=
        (Text.empty() ? "" : " ") + (Value.Number ? "-D" + Name + "=" + std::to_string(*Value.Number) : "-U" + Name);
  return Text;
}

} // namespace texmod
