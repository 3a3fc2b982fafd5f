// The part of texmod-removed-api that concerns the libraries which come with the toolkit, or came with its SDK.
#include "migrations/removed/RemovedApi.h"
#include "migrations/removed/RemovedNames.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace texmod {
namespace {

using namespace removed;

constexpr StringLiteral FftResults[] = {"CUFFT_INCOMPLETE_PARAMETER_LIST", "CUFFT_PARSE_ERROR", "CUFFT_LICENSE_ERROR"};

/// Whether the token at Last ends a `return` or `break` that nothing makes conditional.
bool endsCase(const Outline &Text, int Last) {
  int First = Last;
  while (First > 0 && !is_contained({";", "{", "}", ":"}, Text.text(Text.previous(First))))
    First = Text.previous(First);
  return Text.text(Last) == ";" && is_contained({"return", "break"}, Text.text(First));
}

/// The lines of the case whose label is the token at Name, if it has them to itself and no other case leads into it.
Span wholeCase(const Outline &Text, int Name) {
  if (Text.text(Name - 1) != "case" || Text.Tokens[Name].Macro != None ||
      (Text.text(Text.previous(Name - 1)) != "{" && !endsCase(Text, Text.previous(Name - 1))))
    return {};
  int Last = Name + 2;
  while (Last < Text.size() && !Text.Tokens[Last].InDirective &&
         !is_contained({"case", "default", "{", "}"}, Text.text(Last)) && !endsCase(Text, Last))
    ++Last;
  if (!endsCase(Text, Last))
    return {};
  const SourceFile &File = Text.File;
  const Span Code = Text.span(Name - 1, Last), Lines{&File, File.lineStart(Code.Begin), File.lineEnd(Code.End)};
  StringRef Rest = File.bytes().slice(Code.End, Lines.End).trim();
  const bool IsAlone =
      File.bytes().slice(Lines.Begin, Code.Begin).trim().empty() && (Rest.empty() || Rest.starts_with("//"));
  return IsAlone ? Lines : Span();
}

/// Most programs that use cuFFT have a switch that names each of its results.
void fftResults(const SourceFile &File, std::vector<Finding> &Findings) {
  for (StringRef Result : FftResults)
    for (int Name : File.mentions(Result)) {
      auto IsGuarded = [](const Branch *Arm) { return asksAbout(Arm->Holds, "CUFFT_"); };
      const Span Lines = wholeCase(File.outline(), Name);
      if (!Lines || any_of(File.outline().armsAround(Name), IsGuarded))
        continue;
      StringRef Break = File.newlineAt(Lines.Begin);
      Findings.push_back(finding(
          File.outline().place(Name), "'" + Result + "' is gone from CUDA 13; keep this case for older toolkits only",
          {{Lines, ("#if CUFFT_VER_MAJOR < 12" + Break + Lines.text() + "#endif" + Break).str()}}));
    }
}

/// The libraries have lost too many names to list, but a parse that lacks no header shows them.
void unknownNames(const Facts &Found, std::vector<Finding> &Findings) {
  static const Regex OfLibrary("^(cu(blas|fft|rand|solver|sparse)|cuda|cu|npp[is])[A-Z]|"
                               "^(CU(BLAS|FFT|RAND|SOLVER|SPARSE)|NPP)_");
  for (const Doubt &Unknown : Found.doubts(Doubt::UnknownName)) {
    const Place At = Unknown.At;
    const Outline &Text = At.File->outline();
    const int Name = Text.at(At.Offset);
    const bool IsQualified = Text.text(Name - 1) == "::" && is_contained({"thrust", "cub"}, Text.text(Name - 2));
    if (!IsQualified && !OfLibrary.match(Text.text(Name)))
      continue;
    Findings.push_back(finding(At, "'" + Text.span(IsQualified ? Name - 2 : Name, Name).text() +
                                       "' is not declared; if it was part of CUDA, this toolkit lacks it"));
    Findings.back().Level = Finding::Warning;
  }
}

} // namespace

std::vector<Finding> removed::checkLibraries(const Table<Unit> &Units) {
  std::vector<Finding> Findings;
  FileSet WithFft;
  auto IncludesFft = [](const SourceFile *File) {
    return File->bytes().contains("cufft") &&
           any_of(File->outline().Includes, [](const IncludeLine &Line) { return Line.Name.starts_with("cufft"); });
  };
  for (const Unit &Each : Units)
    if (Each.Role == Unit::Given && any_of(Each.Files, IncludesFft))
      WithFft.insert(Each.Files.begin(), Each.Files.end());
  for (const SourceFile *File : WithFft)
    if (File->isEditable())
      fftResults(*File, Findings);

  for (const Unit &Each : Units)
    for (const Facts &Found : Each.Parses) {
      if (Found.Config.IsDerived)
        continue;
      if (Each.Role == Unit::Given && Found.Text.MissingHeaders.empty())
        unknownNames(Found, Findings);
      for (const MissingHeader &Missing : Found.Text.MissingHeaders)
        if (Missing.At && sys::path::filename(Missing.Name).starts_with("cutil"))
          Findings.push_back(finding(Missing.At,
                                     "the cutil headers left the SDK with CUDA 5; replace their macros "
                                     "with checks of your own, or with helper_cuda.h from the CUDA samples"));
    }
  return Findings;
}

} // namespace texmod
