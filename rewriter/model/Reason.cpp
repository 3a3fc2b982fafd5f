#include "model/Reason.h"

#include "source/SourceFile.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace texmod {

ArrayRef<ReasonRow> allReasons() {
  static const std::vector<ReasonRow> Rows = [] {
    std::vector<ReasonRow> All;
    Effect Section = {};
#define EFFECT(Name, Title) Section = Effect::Name;
#define REASON(Name, Identifier, Message, Remedy) All.push_back({Section, Identifier, Message, Remedy});
#include "model/Reasons.def"
    return All;
  }();
  return Rows;
}

StringRef titleOf(Effect Kind) {
  static constexpr StringLiteral Titles[] = {
#define EFFECT(Name, Title) Title,
#define REASON(Name, Identifier, Message, Remedy)
#include "model/Reasons.def"
  };
  return Titles[size_t(Kind)];
}

Cause::Cause(Reason Why, Place At, ArrayRef<StringRef> Words) : Why(Why), At(At) {
  StringRef Rest = rowOf(Why).Message;
  assert(Rest.count('{') == Words.size() && "each blank of the message takes one word");
  for (StringRef Word : Words) {
    Message += (Rest.split('{').first + Word).str();
    Rest = Rest.split('}').second;
  }
  Message += Rest;
}

std::string Cause::advice() const {
  return rowOf(Why).Remedy.empty() ? Message : Message + "; " + rowOf(Why).Remedy.str();
}

Cause readOnly(Place At) {
  assert(!At.File->isEditable());
  return At.File->isUtf16() ? Cause(Reason::Utf16, At, {sys::path::filename(At.File->path())})
                            : Cause(Reason::OutsideFolders, At);
}

} // namespace texmod
