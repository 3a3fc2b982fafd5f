// The part of Rewrite that threads textures through signatures, calls and launches.
#include "migrations/textures/emit/Rewrite.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod {

/// The text that puts Items first in the list that Paren opens, laid out as the rest of that list is.
static std::string prepend(Span Paren, ArrayRef<std::string> Items, bool HasMore, bool OnePerLine) {
  if (Items.empty() || !HasMore)
    return join(Items, ", ");
  const SourceFile &File = *Paren.File;
  const Outline &Text = File.outline();
  const int Open = Text.at(Paren.Begin);
  auto Lead = [&](int Index) {
    return File.bytes().slice(File.lineStart(Text.Tokens[Index].Begin), Text.Tokens[Index].Begin);
  };
  StringRef Gap = File.bytes().slice(Paren.End, Text.Tokens[std::min(Open + 1, Text.size() - 1)].Begin);
  if (!Gap.trim().empty() || Text.Tokens[Open].Macro != None || Open + 1 >= Text.size() ||
      Text.Tokens[Open + 1].InDirective)
    return join(Items, ", ") + (Gap.empty() || !isSpace(Gap.front()) ? ", " : ",");

  if (Gap.contains('\n')) {
    const std::string Break = (File.newlineAt(Paren.Begin) + Lead(Open + 1)).str();
    return Break + join(Items, OnePerLine ? "," + Break : ", ") + ",";
  }
  // If the list goes on in another line, what was first moves down to line up with that.
  const int Close = Text.closer(Open);
  for (int Index = Open + 2; Index < Close; ++Index) {
    if (Text.text(Index - 1) != "," || Text.Tokens[Index - 1].Paren != Open || !Lead(Index).trim().empty() ||
        Text.Tokens[Index].InDirective)
      continue;
    StringRef Indent = Lead(Index);
    const std::string Break = "," + File.newlineAt(Paren.Begin).str();
    if (!Indent.ends_with(Gap))
      break;
    return Gap.str() + join(Items, OnePerLine ? Break + Indent.str() : ", ") + Break +
           Indent.drop_back(Gap.size()).str();
  }
  return Gap.str() + join(Items, ", ") + (Gap.empty() ? ", " : ",");
}

static std::vector<int> texturesOf(ArrayRef<Parameter> Parameters) {
  std::vector<int> Textures;
  for (const Parameter &Each : Parameters)
    Textures.push_back(Each.Texture);
  return Textures;
}

void Rewrite::signatures() {
  for (auto [Id, Subject] : enumerate(Whole.Functions))
    for (const From<FunctionDecl> &D : Subject.Declarations) {
      if (!D->Paren)
        continue;
      SmallVector<std::string> Items;
      for (const Parameter &Each : Chosen.Parameters[Id])
        Items.push_back(Chosen.parameterType(Each.Texture, D) + " " + Each.Name);
      Site Where = after(D->Paren);
      if (D->Void && !Items.empty())
        Where.Text = D->Void;
      Wishes.add({Where, D.Parse, prepend(D->Paren.Text, Items, D->HasParameters, true), Edit::Opening,
                  texturesOf(Chosen.Parameters[Id])});
    }
}

void Rewrite::calls() {
  for (auto [Id, Subject] : enumerate(Whole.Functions))
    for (const From<Call> &C : Subject.Callers) {
      if (!C->Paren)
        continue;
      SmallVector<std::string> Items;
      for (const Parameter &Each : Chosen.Parameters[Id]) {
        const From<FunctionDecl> Caller{&Whole.facts(C.Parse).Functions[C->Function], C.Parse};
        if (Caller->Runs == FunctionDecl::Host) {
          Items.push_back(Chosen.launchSpelling(Each.Texture, C) +
                          (Chosen.Routes[Each.Texture].IsTyped ? ".handle(" : ".object(") +
                          (Chosen.Routes[Each.Texture].TakesStream ? *C->Stream : "") + ")");
        } else {
          Items.push_back(Chosen.parameter(Whole.function(C.Parse, C->Function), Each.Texture)->Name);
          capture(*C.Is, C.Parse, Each.Texture);
        }
      }
      Demands::Demand Wish{after(C->Paren), C.Parse, prepend(C->Paren.Text, Items, C->HasArguments, false),
                           Edit::Opening, texturesOf(Chosen.Parameters[Id])};
      if (C->Variadic) { // A macro that hands its arguments on takes the new ones where it is invoked.
        Wish.Where = before(C->Variadic);
        Wish.Text = Items.empty() ? "" : join(Items, ", ") + ", ";
      }
      Wishes.add(std::move(Wish));
    }
}

/// Whether Text names the texture by itself, whatever a macro around it is given.
static bool isWrittenOut(const Site &Text, StringRef Name) {
  if (!Text)
    return false;
  const Outline &File = Text.Text.File->outline();
  const int Last = File.at(Text.Text.End - 1);
  return File.text(Last) == Name && none_of(seq_inclusive(File.at(Text.Text.Begin), Last),
                                            [&](int Index) { return File.isParameter(Index) || File.isPasted(Index); });
}

void Rewrite::parameterUses() {
  for (auto [Index, Subject] : enumerate(Whole.Textures)) {
    const int Id = int(Index);
    const Route &Way = Chosen.Routes[Id];
    for (const From<Use> &U : Subject.Uses) {
      const bool IsPlain = !Way.IsSlot && !Way.IsTyped;
      if (U->Fetch)
        Wishes.add({after(U->Fetch),
                    U.Parse,
                    IsPlain ? "<" + Subject.first().Fetched + ">" : "",
                    Edit::Closing,
                    {Id},
                    Demands::UseTypedHandles});
      if (Way.IsSlot)
        continue;
      capture(*U.Is, U.Parse, Id);
      const std::string &Name = Chosen.parameter(Whole.function(U.Parse, U->Function), Id)->Name;
      const bool MustChange = U->IsQualified || Name != Subject.Name;
      if (MustChange && (!isWrittenOut(U->Whole, Subject.Name) || U->Names.empty() ||
                         Whole.facts(U.Parse).Pinned.count(U->Names.front().Text)))
        PlanChanged |= Chosen.demote(Id, {U->Where.At, "a macro names it in a way that a parameter cannot take over"});
      else if (U->Whole)
        Wishes.add({U->Whole, U.Parse, MustChange ? Name : U->Whole.Text.text().str(), Edit::Token, {Id}});
    }
  }
}

void Rewrite::capture(const Context &Inside, int Parse, int Texture) {
  for (int Closure : Inside.Lambdas)
    Captured[{Parse, Closure}][Texture] = Chosen.parameter(Whole.function(Parse, Inside.Function), Texture)->Name;
}

void Rewrite::captures() {
  for (const auto &[Key, Names] : Captured) {
    const Lambda &Closure = Whole.facts(Key.first).Lambdas[Key.second];
    const std::vector<int> Textures(make_first_range(Names).begin(), make_first_range(Names).end());
    if (Closure.Bracket)
      Wishes.add({after(Closure.Bracket), Key.first,
                  join(make_second_range(Names), ", ") + (Closure.HasCaptures ? ", " : ""), Edit::Opening, Textures});
    else
      for (int Id : Textures)
        PlanChanged |=
            Chosen.demote(Id, {Whole.Textures[Id].first().Where.At, "a library's macro reads it in a lambda"});
  }
}

} // namespace texmod
