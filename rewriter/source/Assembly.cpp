#include "source/Assembly.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

constexpr StringLiteral Keywords[] = {"asm", "__asm", "__asm__"};

std::optional<Assembly> Assembly::at(Word Keyword) {
  const Outline &Text = *Keyword.Text;
  const Word Open = Keyword.after().contains("volatile") ? Keyword.next().next() : Keyword.next();
  const int Close =
      is_contained(Keywords, Keyword.spelling()) && Open.spelling() == "(" ? Text.closer(Open.Index) : None;
  if (Close == None)
    return std::nullopt;

  Assembly Result;
  Result.Keyword = Keyword;
  size_t Colons = 0;
  for (Word Token = Open.next(); Token.Index != Close; Token = Token.next()) {
    const bool IsString = Token.token().Class == RawToken::String && Token.spelling().starts_with("\"");
    if (Token.token().Paren == Open.Index && is_contained({":", "::"}, Token.spelling()))
      Colons += Token.spelling().size();
    if (Colons > 2)
      break;
    Result.InputsEnd = Token.span().after();
    Result.HasOutputList = Colons >= 1;
    Result.HasInputList = Colons == 2;
    if (Colons == 0) {
      StringRef Content = IsString ? Token.spelling().drop_front().drop_back() : "?";
      for (size_t Index = 0; Index < Content.size(); ++Index)
        Result.Offsets.push_back(Token.token().Begin + IsString + Index);
      Result.Code += Content;
    } else if (IsString && Token.token().Paren == Open.Index && Token.after() == "(") {
      ++Result.Operands;
      Result.HasInputs = Colons == 2;
    }
  }
  for (size_t At = Result.Code.find('\\'); At != std::string::npos; At = Result.Code.find('\\', At))
    Result.Code.replace(At, 2, "  ");
  return Result;
}

Span Assembly::textOf(StringRef Part) const {
  const size_t Index = Part.data() - Code.data();
  assert(!Part.empty() && Index + Part.size() <= Offsets.size());
  return {Keyword.file(), Offsets[Index], Offsets[Index + Part.size() - 1] + 1};
}

std::vector<StringRef> Assembly::imageNames() const {
  std::vector<StringRef> Names;
  for (StringRef Rest : drop_begin(split(Code, '['))) {
    StringRef Name = Rest.ltrim().take_while([](char Byte) { return isAlnum(Byte) || Byte == '_'; });
    if (!Name.empty() && Rest.ltrim().drop_front(Name.size()).ltrim().starts_with(","))
      Names.push_back(Name);
  }
  return Names;
}

std::vector<Assembly> assembliesIn(const SourceFile &File) {
  std::vector<Assembly> Found;
  for (StringRef Keyword : Keywords)
    for (int Index : File.mentions(Keyword))
      if (std::optional<Assembly> Statement = Assembly::at({&File.outline(), Index}))
        Found.push_back(std::move(*Statement));
  return Found;
}

} // namespace texmod
