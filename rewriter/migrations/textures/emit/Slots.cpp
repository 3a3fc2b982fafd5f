// The part of Rewrite that points device code at slots.
#include "migrations/textures/emit/Rewrite.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace texmod {

std::string slotName(const NameSite &Name, StringRef Suffix) {
  if (Name.Shape == NameSite::Opaque)
    return ("TEXMOD_SLOT(" + Name.Text.text() + ")").str();
  return (Name.Text.text() + (Name.Shape == NameSite::EndsInParameter ? "##" : "") + Suffix).str();
}

namespace {

/// A mention in device code, with each text that stands for its name.
struct Reading {
  int Texture, Parse;
  ArrayRef<NameSite> Names;
  Place At;
};

struct Candidate {
  std::vector<Demands::Demand> Wishes; ///< If every texture that is read through it had a slot.
  bool IsPossible = true, IsReady = true;
};

} // namespace

void Rewrite::slotUses() {
  std::vector<Reading> Readings;
  for (auto [Id, Subject] : enumerate(Whole.Textures)) {
    for (const From<Use> &U : Subject.Uses)
      Readings.push_back({int(Id), U.Parse, U->Names, U->Where.At});
    for (const HiddenUse &U : Subject.HiddenUses)
      if (U.Name)
        Readings.push_back({int(Id), None, U.Name, U.Name.Text.begin()});
  }
  std::set<Span> Pinned;
  for (const Program::Parse &Each : Whole.Parses)
    Pinned.insert(Each.Found->Pinned.begin(), Each.Found->Pinned.end());

  std::map<Span, Candidate> Candidates;
  for (const Reading &Each : Readings)
    for (const NameSite &Name : Each.Names) {
      const Route &Way = Chosen.Routes[Each.Texture];
      const bool IsMember = !Whole.Textures[Each.Texture].first().Owner.empty();
      Candidate &Option = Candidates[Name.Text];
      Option.Wishes.push_back(
          {Name, Each.Parse, slotName(Name, Way.Suffix) + (IsMember ? "()" : ""), Edit::Token, {Each.Texture}});
      Option.IsPossible &= !Pinned.count(Name.Text) && (Name.Shape != NameSite::Opaque || Way.Suffix == "_slot");
      Option.IsReady &= Way.IsSlot;
    }
  for (auto &Entry : Candidates)
    Entry.second.IsPossible &= Wishes.objection(Entry.second.Wishes).empty();

  // Each mention takes the innermost text that suits all who pass through it, and must be edited just once.
  std::set<Span> Taken;
  for (bool Again = true; Again;) {
    Again = false;
    Taken.clear();
    for (const Reading &Each : Readings) {
      auto Suits = [&](const NameSite &Name) {
        return Candidates[Name.Text].IsPossible && Candidates[Name.Text].IsReady;
      };
      if (const auto *Found = find_if(Each.Names, Suits); Found != Each.Names.end())
        Taken.insert(Found->Text);
    }
    for (const Reading &Each : Readings) {
      auto IsTaken = [&](const NameSite &Name) { return Taken.count(Name.Text) != 0; };
      if (count_if(Each.Names, IsTaken) > 1) {
        Candidates[find_if(Each.Names, IsTaken)->Text].IsPossible = false;
        Again = true;
      }
    }
  }

  for (const Reading &Each : Readings) {
    if (!Chosen.Routes[Each.Texture].IsSlot ||
        any_of(Each.Names, [&](const NameSite &Name) { return Taken.count(Name.Text); }))
      continue;
    const auto *Shared = find_if(Each.Names, [&](const NameSite &Name) { return Candidates[Name.Text].IsPossible; });
    if (Shared == Each.Names.end()) {
      refuse(Each.Texture, Each.At,
             Each.At.File->isEditable()
                 ? "needs a slot, but the macro that names it here serves other code too; write the fetch out"
                 : "needs a slot, but is read here, outside the given folders; give this folder too");
      continue;
    }
    for (const Demands::Demand &Other : Candidates[Shared->Text].Wishes)
      PlanChanged |= Chosen.demote(Other.Textures.front(),
                                   {Shared->Text.begin(), "this text also names '" + Whole.Textures[Each.Texture].Name +
                                                              "', which needs a slot"});
  }
  for (const Span &Text : Taken)
    for (const Demands::Demand &Wish : Candidates[Text].Wishes)
      Wishes.add(Wish);
}

void Rewrite::slotAliases() {
  for (auto [Id, Subject] : enumerate(Whole.Textures))
    for (const From<HostUse> &U : Subject.HostUses) {
      const Route &Way = Chosen.Routes[Id];
      if (U->Does != HostUse::Aliased || !Way.IsSlot)
        continue;
      if (U->Alias && U->Alias.Text.text().ends_with(Subject.Name))
        Wishes.add({before(U->Alias),
                    U.Parse,
                    U->Alias.Text.text().str() + Way.Suffix + "; ",
                    Edit::Statement,
                    {},
                    Demands::Refuse});
      else
        refuse(int(Id), U->At, "needs a slot, but a macro makes this using-declaration; write it out");
    }
}

/// Whether Code is a whole statement, which can take a comma before it. An operand or a macro's argument cannot.
static bool isStatement(Span Code) {
  const Outline &Text = Code.File->outline();
  const int First = Text.at(Code.Begin);
  StringRef Before = Text.text(Text.previous(First));
  const bool FollowsCase =
      Before == ":" && is_contained({"case", "default"}, Text.text(Text.statementStart(First))) &&
      none_of(seq(Text.statementStart(First), First), [&](int Index) { return Text.text(Index) == "?"; });
  return Text.Tokens[First].Paren == None && (FollowsCase || is_contained({";", "{", "}", ")", "else", "do"}, Before));
}

/// CUDA 11 refused to launch with a linear filter on integers. Where a program may set one, its launches ask.
void Rewrite::samplerChecks() {
  for (auto [Index, Subject] : enumerate(Whole.Textures)) {
    const int Id = int(Index);
    const bool MayFilter = any_of(Subject.Declarations, [](const Declaration &D) { return D->MayFilter; }) ||
                           any_of(Subject.HostUses, [](const From<HostUse> &U) { return U->MayFilter; });
    if (!Chosen.Routes[Id].IsSlot || !Subject.first().ReturnsIntegers || !MayFilter || !Subject.first().Owner.empty())
      continue;
    for (int Reader : Chosen.readers(Id))
      for (const From<Call> &C : Whole.Functions[Reader].Callers) {
        if (!C->IsLaunch || !C->Whole || C->Whole.Macro || C->Function == None || !C->Where.Includes.empty() ||
            Whole.facts(C.Parse).Functions[C->Function].Runs != FunctionDecl::Host ||
            !Whole.Functions[Reader].DefinedIn.count(Whole.Parses[C.Parse].Unit))
          continue;
        if (const std::string Name = Chosen.launchSpelling(Id, C);
            !Name.empty() && C->Whole.Text.begin() == C->Where.At && isStatement(C->Whole.Text))
          Edits.push_back({C->Whole.Text.before(), Name + ".checkSampler(), ", Edit::Opening});
      }
  }
}

} // namespace texmod
