#include "migrations/removed/RemovedNames.h"

using namespace llvm;

namespace texmod::removed {

Finding finding(Place At, const Twine &Message, std::vector<Edit> Fix) {
  const bool HasFix = !Fix.empty();
  return {HasFix ? Finding::Warning : Finding::Error,     check::RemovedApi.str(), At, Message.str(), {},
          HasFix ? Finding::Migration : Finding::Nothing, std::move(Fix)};
}

Finding renamed(Span Name, const Renaming &Entry, size_t Skipped) {
  return finding(Name.begin(), "'" + Entry.Old + "' is gone from CUDA 13; use '" + Entry.New + "'",
                 {{Name, Entry.New.drop_front(Skipped).str()}});
}

Finding field(Place At, StringRef Field, Span Whole, Span Base, bool IsArrow) {
  const std::string Gone = "'cudaDeviceProp::" + Field.str() + "' is gone from CUDA 13; ";
  if (Field == "cooperativeMultiDeviceLaunch")
    return finding(At, Gone + "so is the launch that it told of, so remove this code");
  if (!Whole || !Base)
    return finding(At, Gone + "ask cudaDeviceGetAttribute for the value, and drop any write");
  return finding(
      At, Gone + "use 'texmod::" + Field + "'",
      {{Whole.before(), "texmod::" + Field.str() + (IsArrow ? "(*" : "("), Edit::Opening, ShimPart::DeviceProperties},
       {{Whole.File, Base.End, Whole.End}, ")"}});
}

} // namespace texmod::removed
