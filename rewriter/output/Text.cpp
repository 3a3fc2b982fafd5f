#include "output/Report.h"
#include "source/Paths.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

StringRef severityName(Finding::Severity Level) {
  return Level == Finding::Error ? "error" : Level == Finding::Warning ? "warning" : "note";
}

std::string Report::pathOf(const SourceFile &File) const {
  return isUnder(File.path(), Folder) ? relativePath(File.path(), Folder) : File.path();
}

static void printPlaced(const Report &Whole, Place At, StringRef Level, const Twine &Message, raw_ostream &Out) {
  if (!At) {
    Out << "tex-modernize: " << Level << ": " << Message << "\n";
    return;
  }
  const unsigned Column = At.File->columnOf(At.Offset);
  Out << Whole.pathOf(*At.File) << ":" << At.File->lineOf(At.Offset) << ":" << Column << ": " << Level << ": "
      << Message << "\n";
  constexpr size_t LongestShown = 400;
  StringRef Line = At.File->lineAt(At.Offset);
  if (Line.size() > LongestShown || any_of(Line, [](char Byte) { return uint8_t(Byte) < ' ' && Byte != '\t'; }))
    return;
  Out << Line << "\n";
  for (char Byte : Line.take_front(Column - 1))
    Out << (Byte == '\t' ? '\t' : ' ');
  Out << "^\n";
}

void Report::printFindings(raw_ostream &Out) const {
  for (const Finding &Each : Result.Findings) {
    const bool IsRoutine = Each.Cure == Finding::Migration && Each.Level != Finding::Error && Action != Mode::Check;
    if (!IsRoutine)
      printPlaced(*this, Each.At, severityName(Each.Level), Each.Message + " [" + Each.Check + "]", Out);
    for (const Note &More : Each.Notes)
      printPlaced(*this, More.At, "note", More.Message, Out);
  }
}

static StringRef describe(Route Way) {
  switch (Way) {
  case Route::Object:
    return "is passed as a plain object, since nothing rules that out";
  case Route::TypedHandle:
    return "is passed as a typed handle";
  case Route::Slot:
    return "goes through a slot";
  case Route::Left:
    return "is left as it is";
  }
  llvm_unreachable("each route has its words");
}

void Report::printExplanation(StringRef Name, raw_ostream &Out) const {
  auto IsMeant = [&](const TextureOutcome &Each) { return Each.Name == Name; };
  if (none_of(Result.Textures, IsMeant))
    printPlaced(*this, {}, "note", "no texture or surface reference is called '" + Name + "'", Out);
  for (const TextureOutcome &Each : make_filter_range(Result.Textures, IsMeant)) {
    printPlaced(*this, Each.At, "note", "'" + Name + "' " + describe(Each.Way), Out);
    for (const Note &Step : Each.Story)
      printPlaced(*this, Step.At, "note", Step.Message, Out);
    if (Each.Why)
      printPlaced(*this, Each.Why.At, "note",
                  "the reason: " + Each.Why.advice() + " [" + rowOf(Each.Why.Why).Identifier + "]", Out);
  }
}

static std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void Report::printSummary(raw_ostream &Out) const {
  auto Routed = [&](Route Way) {
    return size_t(count_if(Result.Textures, [&](const TextureOutcome &Each) { return Each.Way == Way; }));
  };
  auto Where = [&](Place At) {
    return At ? pathOf(*At.File) + ":" + std::to_string(At.File->lineOf(At.Offset)) + ": " : "";
  };
  const bool IsDone = Action == Mode::InPlace;
  const size_t ByParameter = Routed(Route::Object) + Routed(Route::TypedHandle);
  const size_t Migrated = ByParameter + Routed(Route::Slot);
  const size_t Replaced =
      count_if(Result.Findings, [](const Finding &Each) { return Each.Applied && Each.Check == check::RemovedApi; });
  SmallVector<std::string> Parts, Details;
  if (Migrated != 0)
    Parts.push_back(counted(Migrated, "texture") + (IsDone ? " migrated (" : " to migrate (") +
                    std::to_string(ByParameter) + " by parameter, " + std::to_string(Routed(Route::Slot)) +
                    " by slot)");
  if (Replaced != 0)
    Parts.push_back(counted(Replaced, "other removed name") + (IsDone ? " replaced" : " to replace"));
  if (!Result.Edits.empty())
    Parts.push_back(counted(Result.Edits.size(), "file") + (IsDone ? " changed" : " to change"));
  if (Routed(Route::Left) != 0)
    Parts.push_back(counted(Routed(Route::Left), "texture") + " left as before");

  size_t Warnings = 0;
  SmallVector<std::string> Gaps;
  for (const Finding &Each : Result.Findings) {
    if (Each.Level == Finding::Error)
      Details.push_back("  left: " + Where(Each.At) + StringRef(Each.Message).split("; ").first.str());
    else if (Each.Applied && Each.Cure != Finding::Migration)
      Details.push_back((IsDone ? "  repaired: " : "  to repair: ") + Where(Each.At) + Each.Check);
    else if (Each.Why && rowOf(*Each.Why).LeadsTo == Effect::NotChecked)
      Gaps.push_back("  not checked: " + Where(Each.At) + StringRef(Each.Message).split("; ").first.str());
    else
      Warnings += Each.Level == Finding::Warning && Each.Cure != Finding::Migration;
  }
  if (Warnings != 0)
    Parts.push_back(counted(Warnings, "warning"));
  if (!Gaps.empty())
    Parts.push_back(counted(Gaps.size(), "place") + " not checked");
  append_range(Details, Gaps);
  Out << "tex-modernize: "
      << (!Parts.empty()    ? join(Parts, ", ")
          : Details.empty() ? "nothing to do"
                            : "nothing changed")
      << "\n";
  constexpr size_t MostDetails = 20;
  for (const std::string &Line : ArrayRef(Details).take_front(MostDetails))
    Out << Line << "\n";
  if (Details.size() > MostDetails)
    Out << "  and " << Details.size() - MostDetails << " more, listed above\n";
}

} // namespace texmod
