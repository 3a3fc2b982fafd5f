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

static std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void Report::printSummary(raw_ostream &Out) const {
  auto Routed = [&](TextureOutcome::Kind Route) {
    return size_t(count_if(Result.Textures, [&](const TextureOutcome &Each) { return Each.Route == Route; }));
  };
  auto Where = [&](Place At) {
    return At ? pathOf(*At.File) + ":" + std::to_string(At.File->lineOf(At.Offset)) + ": " : "";
  };
  const bool IsDone = Action == Mode::InPlace;
  const size_t Migrated = Routed(TextureOutcome::Parameter) + Routed(TextureOutcome::Slot);
  const size_t Replaced =
      count_if(Result.Findings, [](const Finding &Each) { return Each.Applied && Each.Check == check::RemovedApi; });
  SmallVector<std::string> Parts, Details;
  if (Migrated != 0)
    Parts.push_back(counted(Migrated, "texture") + (IsDone ? " migrated (" : " to migrate (") +
                    std::to_string(Routed(TextureOutcome::Parameter)) + " by parameter, " +
                    std::to_string(Routed(TextureOutcome::Slot)) + " by slot)");
  if (Replaced != 0)
    Parts.push_back(counted(Replaced, "other removed name") + (IsDone ? " replaced" : " to replace"));
  if (!Result.Edits.empty())
    Parts.push_back(counted(Result.Edits.size(), "file") + (IsDone ? " changed" : " to change"));
  if (Routed(TextureOutcome::Left) != 0)
    Parts.push_back(counted(Routed(TextureOutcome::Left), "texture") + " left as before");

  size_t Warnings = 0;
  for (const Finding &Each : Result.Findings) {
    if (Each.Level == Finding::Error)
      Details.push_back("  left: " + Where(Each.At) + StringRef(Each.Message).split("; ").first.str());
    else if (Each.Applied && Each.Cure != Finding::Migration)
      Details.push_back((IsDone ? "  repaired: " : "  to repair: ") + Where(Each.At) + Each.Check);
    else
      Warnings += Each.Level == Finding::Warning && Each.Cure != Finding::Migration;
  }
  if (Warnings != 0)
    Parts.push_back(counted(Warnings, "warning"));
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
