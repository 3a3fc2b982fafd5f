// Any bytes have an outline that can be walked, and edits that stay inside the file.
#include "edit/Apply.h"
#include "edit/ShimInclude.h"
#include "frontend/Dialect.h"
#include "migrations/textures/emit/Renames.h"
#include "source/LegacyNames.h"

using namespace texmod;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const SourceFile File("fuzz.cu", std::string(Data, Size), true);
  const Outline &Text = File.outline();
  for (int Index = 0; Index < Text.size(); ++Index) {
    const RawToken &Token = Text.Tokens[Index];
    if (Token.Begin >= Token.End || Token.End > Size || Text.at(Token.Begin) != Index ||
        Text.closer(Index) >= Text.size() || Text.callee(Index) >= Index || Text.statementStart(Index) > Index ||
        Text.functionAround(Index) >= int(Text.Scopes.size()))
      std::abort();
  }
  if (const std::optional<std::string> Mended = respellLaunches(File); Mended && Mended->size() != Size)
    std::abort();

  std::vector<Edit> Edits = renameLegacyApi(File);
  llvm::erase_if(Edits, [](const Edit &Each) { return !needsShim(Each); });
  append_range(Edits, includeShim(Edits, {}, [](const SourceFile &) { return "<texmod/texmod.h>"; }));
  if (any_of(Edits, [&](const Edit &Each) { return Each.Range.Begin > Each.Range.End || Each.Range.End > Size; }))
    std::abort();
  if (!normalize(Edits))
    (void)applyEdits(File.bytes(), Edits);
  return 0;
}
