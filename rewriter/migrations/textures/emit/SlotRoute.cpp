// The emitter of the route that reads a texture from a slot.
#include "migrations/textures/emit/Emitter.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace texmod {

Code slotName(const NameSite &Name, StringRef Suffix) {
  if (Name.Shape == NameSite::Opaque)
    return Code::fromShim("TEXMOD_SLOT(" + Name.Text.text() + ")");
  return (Name.Text.text() + (Name.Shape == NameSite::EndsInParameter ? "##" : "") + Suffix).str();
}

namespace {

/// Chooses, for each read, which of the texts that stand for the texture's name becomes the slot's:
///
///     #define FETCH(name, i) tex1Dfetch(name##Tex, i) // Here, if all that FETCH reads have slots.
///     #define GET(t, i) tex1Dfetch(t, i)
///     GET(weights, 0)                                 // Here, whatever else GET reads.
class Renamer {
public:
  explicit Renamer(Draft &Out) : Out(Out) {
    for (auto [Id, Subject] : Out.Whole.Textures.entries()) {
      for (const From<Use> &U : Subject.Uses)
        if (!U->Ptx)
          Readings.push_back({Id, U.Parse, U->Names, U->Where.At});
      for (const NameSite &Name : Subject.UnparsedReads)
        Readings.push_back({Id, {}, Name, Name.Text.begin()});
    }
    findCandidates();
  }

  void run() {
    const std::set<Span> Taken = choose();
    for (const Reading &Each : Readings)
      if (Out.Chosen.isSlot(Each.Texture) &&
          none_of(Each.Names, [&](const NameSite &Name) { return Taken.count(Name.Text); }))
        makeRoomFor(Each);
    for (const Span &Text : Taken)
      for (const Demand &Wish : Candidates[Text].Wishes)
        Out.demand(Wish);
  }

private:
  /// A mention in device code, with each text that stands for its name.
  struct Reading {
    TextureId Texture;
    ParseId Parse;
    ArrayRef<NameSite> Names;
    Place At;
  };

  struct Candidate {
    std::vector<TextureId> Textures; ///< Those that are read through it.
    std::vector<Demand> Wishes;      ///< If all of them had a slot.
    bool IsPossible = true, IsReady = true;
  };

  void findCandidates() {
    std::set<Span> Shared;
    for (const Program::Parse &Each : Out.Whole.Parses)
      Shared.insert(Each.Found->SharedNames.begin(), Each.Found->SharedNames.end());
    for (const Reading &Each : Readings)
      for (const NameSite &Name : Each.Names) {
        const std::string &Suffix = Out.Chosen.Routes[Each.Texture].Suffix;
        const bool IsMember = !Out.Whole.Textures[Each.Texture].first().Owner.empty();
        Candidate &Option = Candidates[Name.Text];
        Option.Textures.push_back(Each.Texture);
        Option.Wishes.push_back({Name, Each.Parse, slotName(Name, Suffix) + (IsMember ? "()" : "")});
        Option.IsPossible &= !Shared.count(Name.Text) && (Name.Shape != NameSite::Opaque || Suffix == "_slot");
        Option.IsReady &= Out.Chosen.isSlot(Each.Texture);
      }
    for (Candidate &Option : make_second_range(Candidates))
      Option.IsPossible &= Out.canMeet(Option.Wishes);
  }

  /// Each reading takes the innermost text that suits all who pass through it, and must be edited just once.
  std::set<Span> choose() {
    auto Suits = [&](const NameSite &Name) {
      return Candidates[Name.Text].IsPossible && Candidates[Name.Text].IsReady;
    };
    std::set<Span> Taken;
    auto IsTaken = [&](const NameSite &Name) { return Taken.count(Name.Text) != 0; };
    for (bool Again = true; std::exchange(Again, false);) {
      Taken.clear();
      for (const Reading &Each : Readings)
        if (const NameSite *Found = find_if(Each.Names, Suits); Found != Each.Names.end())
          Taken.insert(Found->Text);
      for (const Reading &Each : Readings)
        if (count_if(Each.Names, IsTaken) > 1) {
          Candidates[find_if(Each.Names, IsTaken)->Text].IsPossible = false;
          Again = true;
        }
    }
    return Taken;
  }

  /// No text of Stuck can change as the routes are. One may, once all that are read through it have slots.
  void makeRoomFor(const Reading &Stuck) {
    const Texture &Subject = Out.Whole.Textures[Stuck.Texture];
    const NameSite *Shared =
        find_if(Stuck.Names, [&](const NameSite &Name) { return Candidates[Name.Text].IsPossible; });
    if (Shared == Stuck.Names.end())
      return Out.refuse(Stuck.Texture, Stuck.At.File->isEditable()
                                           ? Cause(Reason::SlotMacroShared, Stuck.At, {Subject.title()})
                                           : readOnly(Stuck.At));
    for (TextureId Other : Candidates[Shared->Text].Textures)
      Out.stepDown(Other, Route::Slot, {Reason::SharesTextWithSlot, Shared->Text.begin(), {Subject.Name}});
  }

  Draft &Out;
  std::vector<Reading> Readings;
  std::map<Span, Candidate> Candidates;
};

/// `using image::tex;` gains `using image::tex_slot;`.
void aliases(Draft &Out, TextureId Id) {
  const Texture &Subject = Out.Whole.Textures[Id];
  for (const From<HostUse> &U : Subject.HostUses) {
    if (U->Does != HostUse::Aliased)
      continue;
    if (U->Alias && U->Alias.Text.text().ends_with(Subject.Name))
      Out.demand({U->Alias.before(), U.Parse, U->Alias.Text.text().str() + Out.Chosen.Routes[Id].Suffix + "; ",
                  Edit::Statement});
    else
      Out.refuse(Id, {Reason::SlotAliasInMacro, U->At, {Subject.title()}});
  }
}

/// Whether Launch is a whole statement, which can take a comma before it. An operand or a macro's argument cannot.
bool isStatement(Span Launch) {
  const Outline &Text = Launch.File->outline();
  const int First = Text.at(Launch.Begin);
  StringRef Before = Text.text(Text.previous(First));
  const bool FollowsCase =
      Before == ":" && is_contained({"case", "default"}, Text.text(Text.statementStart(First))) &&
      none_of(seq(Text.statementStart(First), First), [&](int Index) { return Text.text(Index) == "?"; });
  return Text.Tokens[First].Paren == None && (FollowsCase || is_contained({";", "{", "}", ")", "else", "do"}, Before));
}

/// Whether host code of the kernel's own unit makes the launch C, in a statement that is written out.
bool isPlainLaunch(const Program &Whole, const Function &Kernel, From<Call> C) {
  return C->IsLaunch && C->Whole && !C->Whole.Macro && C->Function && C->Where.Includes.empty() &&
         Whole.around(C)->Runs == FunctionDecl::Host && Kernel.DefinedIn.count(Whole.unitOf(C.Parse)) &&
         C->Whole.Text.begin() == C->Where.At && C->Where.At.File->isEditable() && isStatement(C->Whole.Text);
}

/// CUDA 11 refused to launch with a linear filter on integers. Where a program may set one, its launches ask:
/// `tex.checkSampler(), kernel<<<1, 1>>>(out);`
void samplerChecks(Draft &Out, ArrayRef<TextureId> Textures) {
  std::map<Span, std::set<std::string>> Checked;
  for (TextureId Id : Textures) {
    const Texture &Subject = Out.Whole.Textures[Id];
    const bool MayFilter = any_of(Subject.Declarations, [](const Declaration &D) { return D->MayFilter; }) ||
                           any_of(Subject.HostUses, [](const From<HostUse> &U) { return U->MayFilter; });
    if (!Subject.first().ReturnsIntegers || !MayFilter || !Subject.first().Owner.empty())
      continue;
    for (FunctionId Reader : Out.Chosen.readers(Id))
      for (const From<Call> &C : Out.Whole.Functions[Reader].Callers)
        if (isPlainLaunch(Out.Whole, Out.Whole.Functions[Reader], C))
          if (const std::string Name = Out.Chosen.launchSpelling(Id, C); !Name.empty())
            Checked[C->Whole.Text.before()].insert(Name);
  }
  for (const auto &[Launch, Names] : Checked) {
    std::string Text;
    for (const std::string &Name : Names)
      Text += Name + ".checkSampler(), ";
    Out.demand({{Launch}, {}, Text, Edit::Opening});
  }
}

///     static __constant__ texmod::Handle<float, 2> tex_slot;
///     __global__ void kernel(float *out) { *out = tex2D(tex_slot, 0, 0); }
class SlotEmitter : public Emitter {
  std::string object(const Plan &Chosen, TextureId Subject, From<Context> /*Inside*/) const override {
    return Chosen.Whole.Textures[Subject].Name + Chosen.Routes[Subject].Suffix + ".object";
  }
  void emitReads(Draft &Out, ArrayRef<TextureId> Textures) const override {
    Renamer(Out).run();
    for (TextureId Id : Textures)
      aliases(Out, Id);
    samplerChecks(Out, Textures);
  }
};

} // namespace

const Emitter &slotEmitter() {
  static const SlotEmitter Only;
  return Only;
}

} // namespace texmod
