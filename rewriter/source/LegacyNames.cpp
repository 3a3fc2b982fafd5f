#include "source/LegacyNames.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace texmod {

ArrayRef<Renaming> legacyFunctions() {
  static constexpr Renaming Table[] = {
      {"cudaBindTexture", "texmod::bindTexture"},
      {"cudaBindTexture2D", "texmod::bindTexture2D"},
      {"cudaBindTextureToArray", "texmod::bindTextureToArray"},
      {"cudaBindTextureToMipmappedArray", "texmod::bindTextureToMipmappedArray"},
      {"cudaBindSurfaceToArray", "texmod::bindSurfaceToArray"},
      {"cudaUnbindTexture", "texmod::unbindTexture"},
      {"cudaGetTextureAlignmentOffset", "texmod::getTextureAlignmentOffset"},
      {"cudaGetTextureReference", "texmod::getTextureReference"},
      {"cudaGetSurfaceReference", "texmod::getSurfaceReference"},
  };
  return Table;
}

ArrayRef<Renaming> legacyStructs() {
  static constexpr Renaming Table[] = {{"textureReference", "texmod::TextureState"},
                                       {"surfaceReference", "texmod::SurfaceState"}};
  return Table;
}

static constexpr StringLiteral LegacyHeaders[] = {"cuda_texture_types.h", "cuda_surface_types.h",
                                                  "texture_fetch_functions.h", "surface_functions.h"};

bool isLegacyHeader(StringRef Name) { return is_contained(LegacyHeaders, Name); }

StringRef replacementType(StringRef Word, bool IsHandle) {
  if (Word == "surface")
    return IsHandle ? "texmod::SurfaceHandle" : "texmod::Surface";
  return IsHandle ? "texmod::Handle" : "texmod::Texture";
}

bool isLegacyFunction(StringRef Name) {
  return any_of(legacyFunctions(), [&](const Renaming &Entry) { return Entry.Old == Name; });
}

ArrayRef<std::string> fetchFunctions() {
  static const std::vector<std::string> Sorted = [] {
    std::vector<std::string> Names = {"tex1Dfetch", "tex2Dgather"};
    for (const std::string Shape : {"1D", "2D", "3D", "Cubemap", "1DLayered", "2DLayered", "CubemapLayered"})
      Names.insert(Names.end(), {"tex" + Shape, "tex" + Shape + "Lod", "tex" + Shape + "Grad", "surf" + Shape + "read",
                                 "surf" + Shape + "write"});
    llvm::sort(Names);
    return Names;
  }();
  return Sorted;
}

bool isFetchFunction(StringRef Name) {
  return (Name.starts_with("tex") || Name.starts_with("surf")) && binary_search(fetchFunctions(), Name);
}

ArrayRef<StringLiteral> samplerFields() {
  static constexpr StringLiteral Names[] = {
      "normalized",      "filterMode",          "addressMode",        "sRGB", "maxAnisotropy", "mipmapFilterMode",
      "mipmapLevelBias", "minMipmapLevelClamp", "maxMipmapLevelClamp"};
  return Names;
}

bool isGlobalName(const Outline &Text, int Index) {
  const int Before = Text.previous(Index);
  StringRef Mark = Text.text(Before);
  if (Mark == "." || Mark == "->" || Mark == "#" || Text.isPasted(Index))
    return false;
  // `return ::name` has a space where `space::name` has none.
  const int Qualifier = Text.previous(Before);
  return Mark != "::" || !Text.isWord(Qualifier) || Text.Tokens[Qualifier].End != Text.Tokens[Before].Begin;
}

int legacyTypeEnd(const Outline &Text, int Index) {
  const int Open = Text.next(Index);
  if (Text.text(Open) != "<" || !Text.isWord(Text.next(Open)) || !isGlobalName(Text, Index))
    return None;
  const int Close = Text.closer(Open);
  for (int Part = Open; Part < Close; ++Part)
    if (Text.text(Part) == "&&" || Text.text(Part) == "||")
      return None; // A variable in two comparisons.
  return Close;
}

/// Whether Bytes holds Word with `<` next, or with a comment or line splice that may lead to one.
static bool mayHoldTemplate(StringRef Bytes, StringRef Word) {
  for (size_t At = Bytes.find(Word); At != StringRef::npos; At = Bytes.find(Word, At + 1)) {
    StringRef Rest = Bytes.substr(At + Word.size()).ltrim();
    if (Rest.starts_with("<") || Rest.starts_with("/") || Rest.starts_with("\\"))
      return true;
  }
  return false;
}

std::vector<int> legacyTokens(const SourceFile &File) {
  StringRef Bytes = File.bytes();
  static constexpr StringLiteral Parts[] = {"indTexture", "BindSurface", "eReference", "TextureAlignmentOffset"};
  auto Holds = [&](StringRef Part) { return Bytes.contains(Part); };
  if (!mayHoldTemplate(Bytes, "texture") && !mayHoldTemplate(Bytes, "surface") && none_of(Parts, Holds) &&
      none_of(LegacyHeaders, Holds))
    return {};

  const Outline &Text = File.outline();
  std::vector<int> Found;
  for (StringRef Word : {"texture", "surface"})
    copy_if(Text.mentions(Word), std::back_inserter(Found), [&](int At) { return legacyTypeEnd(Text, At) != None; });
  for (const Renaming &Entry : concat<const Renaming>(legacyFunctions(), legacyStructs()))
    copy_if(Text.mentions(Entry.Old), std::back_inserter(Found), [&](int At) { return isGlobalName(Text, At); });
  for (const IncludeLine &Line : Text.Includes)
    if (isLegacyHeader(Line.Name) && Text.isLive(Line.Hash))
      Found.push_back(Line.Hash);
  llvm::sort(Found);
  return Found;
}

} // namespace texmod
