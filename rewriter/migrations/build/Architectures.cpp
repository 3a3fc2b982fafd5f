// Takes the architectures that the toolkit refuses out of each list.
#include "migrations/build/Build.h"
#include "migrations/build/Targets.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace texmod::build {

/// Item for the architecture Number, with PTX wherever its spelling can say so. Otherwise a newer GPU could not start
/// the program.
static std::string respelled(const BuildFile &File, const TargetList &List, const Target &Item, unsigned Number) {
  const std::string Real = "sm_" + utostr(Number), Virtual = "compute_" + utostr(Number);
  StringRef Bare = Item.Text.trim("\"'");
  auto With = [](StringRef Text, StringRef Part, const Twine &New) {
    return (Text.take_front(Part.begin() - Text.begin()) + New + Text.substr(Part.end() - Text.begin())).str();
  };
  switch (Item.Is) {
  case Target::Pair:
    return With(Item.Text, Bare, Virtual + "," + Real);
  case Target::Name:
    return With(Item.Text, Bare,
                List.Owner.ends_with("code") ? Real + "," + Virtual
                : Bare.starts_with("sm")     ? Real
                                             : Virtual);
  case Target::Number:
    if (!Bare.contains('.'))
      return With(Item.Text, Bare, utostr(Number));
    return With(Item.Text, Bare,
                utostr(Number / 10) + "." + utostr(Number % 10) +
                    (Bare.contains('+') || List.Owner.contains("TORCH") ? "+PTX" : ""));
  case Target::Gencode:
    break;
  }
  auto WithCodes = [&](const Twine &Codes) {
    return With(Item.Text, through(Item.Arch, Item.Codes), Virtual + between(Item.Arch, Item.Codes) + Codes);
  };
  if (!Item.Codes.contains("sm_"))
    return WithCodes(Virtual);
  if (!between(Item.Arch, Item.Codes).ends_with("="))
    return WithCodes(Real + "," + Virtual);
  // m4 would take brackets for its quotes.
  return WithCodes(File.Language == BuildFile::Autoconf ? Real + " -gencode arch=" + Virtual + ",code=" + Virtual
                                                        : "[" + Real + "," + Virtual + "]");
}

/// What takes the place of Item, where the list would otherwise be empty.
static std::string replacement(const BuildFile &File, const TargetList &List, const Target &Item,
                               ArrayRef<unsigned> Numbers) {
  // A lone name or number may be all that its variable can hold, and a quoted item all that its string can.
  const bool TakesSeveral = List.Items.size() > 1 || Item.Is == Target::Pair || List.Owner.ends_with("ARCHITECTURES") ||
                            (Item.Is == Target::Gencode && Item.Text.starts_with("-"));
  std::string Gap = Item.Is == Target::Pair || List.Owner.ends_with("ARCHITECTURES") ? ";" : " ";
  if (List.Items.size() > 1)
    if (StringRef Own = between(List.Items[0].Text, List.Items[1].Text);
        !Own.contains('\n') || !Item.Text.starts_with("-"))
      Gap = Own;
  return join(map_range(Numbers.take_front(TakesSeveral ? Numbers.size() : 1),
                        [&](unsigned Number) { return respelled(File, List, Item, Number); }),
              Gap);
}

/// Returns whether a number or a name took the place of older ones, so that a flag made from it may lack PTX.
static bool raise(Build &Tree, const BuildFile &File, const TargetList &List) {
  const unsigned Oldest = Tree.Rules.OldestArchitecture;
  auto IsOld = [&](const Target &Item) { return Item.Newest < Oldest; };
  const std::vector<Target> &Items = List.Items;
  // `arch=compute_52,code=sm_80`
  for (const Target &Item : Items)
    if (unsigned Arch = 0; !IsOld(Item) && !Item.Arch.split('_').second.getAsInteger(10, Arch) && Arch < Oldest)
      Tree.Findings.push_back(finding(File.placeOf(Item.Arch), "the toolkit cannot compile for " + Item.Arch,
                                      {{File.spanOf(Item.Arch), "compute_" + utostr(Oldest)}}));
  const auto FirstOld = find_if(Items, IsOld);
  if (FirstOld == Items.end())
    return false;
  const std::string Message = "the toolkit cannot compile for sm_" + utostr(FirstOld->Newest) + "; build for sm_" +
                              utostr(Oldest) + " or later";
  if (FirstOld->Is == Target::Name && List.Owner.empty()) {
    Tree.Findings.push_back(finding(File.placeOf(FirstOld->Text), Message + ", if this text reaches nvcc"));
    return false;
  }

  const bool LosesPtx = any_of(Items, [&](const Target &Item) { return IsOld(Item) && Item.HasPtx; }) &&
                        none_of(Items, [&](const Target &Item) { return !IsOld(Item) && Item.HasPtx; });
  const Target *Heir = all_of(Items, IsOld) || LosesPtx ? &*find_if(reverse(Items), IsOld) : nullptr;
  std::vector<Edit> Fix;
  if (Heir)
    Fix.push_back({File.spanOf(Heir->Text), all_of(Items, IsOld)
                                                ? replacement(File, List, *Heir, Tree.Rules.NewArchitectures)
                                                : respelled(File, List, *Heir, Oldest)});
  // An item leaves with the gap after it or, if none stays after it, with the gap before it.
  auto Stays = [&](const Target &Item) { return !IsOld(Item) || &Item == Heir; };
  for (auto Item = Items.begin(); Item != Items.end(); ++Item)
    if (!Stays(*Item))
      Fix.push_back(
          {File.spanOf(std::any_of(Item, Items.end(), Stays) ? through(Item->Text, between(Item->Text, Item[1].Text))
                                                             : through(between(Item[-1].Text, Item->Text), Item->Text)),
           ""});
  Tree.Findings.push_back(finding(File.placeOf(FirstOld->Text), Message, std::move(Fix)));
  return Heir && Heir->Is >= Target::Name && !List.Owner.starts_with("-");
}

/// `-gencode arch=compute_$(SM),code=sm_$(SM)` and `-arch=$(ARCH) -code=$(CODE)` give no PTX.
static void addPtx(Build &Tree, const BuildFile &File) {
  static const Regex Flag(
      ("arch[= ]((compute_)?" + VariableReference + ")(,| +-)code[= ]((sm_)?" + VariableReference + ")").str());
  const std::vector<BuildFile::Match> Flags = File.find(Flag);
  if (File.code().contains("code=compute_$"))
    return;
  for (const BuildFile::Match &Groups : Flags) {
    StringRef Arch = Groups[1], Code = Groups[6];
    // A closing bracket that the reference does not open belongs to the text around it.
    if (!Groups[8].ends_with("(") && !Groups[8].ends_with("{") && Groups[8] != "@")
      Code = Code.rtrim(")}@");
    if (Arch == Code || File.after(Code).starts_with(","))
      continue;
    const std::string Both = (Code + "," + Arch).str();
    Tree.Findings.push_back(finding(File.placeOf(Code),
                                    "this flag gives no PTX, so a newer GPU could not start the program",
                                    {{File.spanOf(Code), Groups[5] != ","                       ? Both
                                                         : File.Language == BuildFile::Autoconf ? Arch.str()
                                                                                                : "[" + Both + "]"}}));
  }
}

/// Reports the flags that a script puts together from values that no list of the tree shows.
static void reportComputed(Build &Tree, const BuildFile &File, const StringSet<> &Variables, bool HasLists) {
  static const Regex Template(R"((arch[= ](sm|compute)_)[$%{@`"'])");
  static const Regex Assignment(R"(([A-Za-z_0-9]+)[ 	]*[:?]?=[ 	"]*(\$\(|`)[^)"
                                "\n"
                                R"(]*[^0-9.A-Za-z_-]([1-6][0-7]|7[02])[^0-9.])");
  constexpr StringLiteral Message = "this architecture is computed; make sure that it is sm_";
  const std::string Advice = (Message + Twine(Tree.Rules.OldestArchitecture) + " or later").str();
  const bool IsProgram = File.Language == BuildFile::Python || File.Language == BuildFile::Matlab;
  if (const std::vector<BuildFile::Match> Found = File.find(Template); (IsProgram || !HasLists) && !Found.empty())
    Tree.Findings.push_back(finding(File.placeOf(Found.front()[0]), Advice));
  if (HasLists)
    for (const BuildFile::Match &Groups : File.find(Assignment))
      if (Variables.contains(Groups[1]))
        Tree.Findings.push_back(finding(File.placeOf(Groups[0]), Advice));
}

void checkArchitectures(Build &Tree) {
  std::vector<const BuildFile *> Files;
  append_range(Files, make_pointer_range(Tree.Files));
  const StringSet<> Variables = architectureVariables(Files);
  bool NeedsPtx = false, HasLists = false;
  for (const BuildFile *File : Files) {
    // Numbers are everywhere, so most files are not searched for them.
    static const Regex Hint("sm_|compute_|arch|SMS|COMPUTE_?CAP|CUDA_(CC|SM|COMPUTE)", Regex::IgnoreCase);
    if (!Hint.match(File->code()) &&
        none_of(Variables.keys(), [&](StringRef Name) { return File->File.holdsWord(Name); }))
      continue;
    for (const TargetList &List : targetsIn(*File, Variables)) {
      NeedsPtx |= raise(Tree, *File, List);
      HasLists |= List.Items.front().Is == Target::Number;
    }
  }
  for (const BuildFile *File : Files) {
    if (NeedsPtx)
      addPtx(Tree, *File);
    reportComputed(Tree, *File, Variables, HasLists);
  }
}

} // namespace texmod::build
