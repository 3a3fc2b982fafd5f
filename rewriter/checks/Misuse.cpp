#include "checks/Misuse.h"

#include "frontend/Recognize.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace texmod {

Verdicts::Spelling Verdicts::spellingOf(const Expr &E) const {
  return {Log.SM.getFileLoc(E.getBeginLoc()), Log.SM.getFileLoc(E.getEndLoc())};
}

Place Verdicts::placeOf(const Expr *E) const {
  if (!E)
    return {};
  const CallView Call = viewCall(E);
  return Log.visible(Call && !Call.Name.empty() ? Call.NameLoc : E->getBeginLoc());
}

Verdicts::Draft &Verdicts::warn(const Expr *At, const Twine &Message) {
  Drafts.push_back({*this, {Finding::Warning, Check.str(), placeOf(At), Message.str()}});
  return Drafts.back();
}

void Verdicts::visit(const Expr *Subject) {
  if (Subject)
    ++Visits[spellingOf(*Subject)];
}

Verdicts::Draft &Verdicts::Draft::note(const Expr *At, const Twine &Message) {
  if (const Place Where = Owner->placeOf(At))
    Result.Notes.push_back({Where, Message.str()});
  return *this;
}

Verdicts::Draft &Verdicts::Draft::noteAllocation(const flow::Allocation *Memory) {
  if (!Memory)
    return *this;
  if (Memory->Is == flow::Allocation::Linear)
    return note(Memory->Call, "the memory is allocated here, with size " + Owner->quote(Memory->Width));
  return note(Memory->Call, Twine(Memory->Is == flow::Allocation::Array ? "the array is" : "the padded rows are") +
                                " allocated here, with width " + Owner->quote(Memory->Width) + " and height " +
                                Owner->quote(Memory->Height));
}

Verdicts::Draft &Verdicts::Draft::repair(Finding::Remedy Cure, std::vector<Edit> Fix, ArrayRef<const Expr *> About) {
  if (Fix.empty() || any_of(Fix, [](const Edit &Part) { return !Part.Range; }) ||
      any_of(About, [&](const Expr *Subject) { return Owner->Run.Chained.count(Subject) != 0; }))
    return *this;
  Result.Cure = Cure;
  Result.Fix = std::move(Fix);
  for (const Expr *Subject : About)
    Subjects.push_back(Owner->spellingOf(*Subject));
  return *this;
}

Verdicts::Draft &Verdicts::Draft::realign(const flow::Region &Bind) {
  const auto Texture = Owner->Run.References.find(Bind.Texture);
  const Span Name = Owner->calleeOf(Bind.Call);
  if (!Name || Texture == Owner->Run.References.end() || !Texture->second.Variable || !Name.text().starts_with("cuda"))
    return *this;
  const Place Declared = Owner->Log.expanded(Texture->second.Variable->getCanonicalDecl()->getLocation());
  for (const TextureDecl &Each : Owner->Known.Textures)
    if (Each.Where.At == Declared && Each.Name == nameOf(Texture->second.Variable)) {
      Result.Realigns = Each.Where.At;
      return repair(Finding::FullRepair, {{Name.after(), "Aligned", Edit::Closing}}, {});
    }
  return *this;
}

void Verdicts::finish(std::vector<Finding> &Out) {
  auto Summary = [](const Draft &Each) {
    std::string Text;
    for (const Edit &Part : Each.Result.Fix)
      Text += std::to_string(Part.Range.Begin) + Part.Text;
    return Text;
  };
  std::map<std::pair<Spelling, std::string>, unsigned> Offers;
  std::map<Place, std::set<Place>> Realigned;
  std::set<Place> Unproved;
  for (const Draft &Each : Drafts) {
    if (Each.Result.Cure != Finding::SafeRepair)
      Unproved.insert(Each.Result.At);
    for (const Spelling &Subject : Each.Subjects)
      ++Offers[{Subject, Summary(Each)}];
    if (Each.Result.At && Each.Result.Realigns)
      Realigned[Each.Result.At].insert(Each.Result.Realigns);
  }
  std::set<Place> Reported;
  for (Draft &Each : Drafts) {
    if (!Each.Result.At || !Reported.insert(Each.Result.At).second)
      continue;
    if (Each.Result.Cure == Finding::SafeRepair && Unproved.count(Each.Result.At))
      Each.Result.Cure = Finding::FullRepair;
    // A finding can vouch for the route of one texture only.
    if (Realigned[Each.Result.At].size() > 1 || any_of(Each.Subjects, [&](const Spelling &Subject) {
          return Offers[{Subject, Summary(Each)}] < Visits.lookup(Subject);
        })) {
      Each.Result.Cure = Finding::Nothing;
      Each.Result.Fix.clear();
      Each.Result.Realigns = {};
    }
    Out.push_back(std::move(Each.Result));
  }
}

Span Verdicts::calleeOf(const Expr *Call) const {
  const Site Name = Log.token(viewCall(Call).NameLoc);
  return Name.Macro ? Span() : Name.Text;
}

std::vector<Edit> Verdicts::append(const Expr *E, const Twine &Suffix) const {
  const Span Text = editable(E);
  if (!Text)
    return {};
  const Expr *Bare = E->IgnoreImpCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  if (isa<AbstractConditionalOperator>(Bare) || (Binary && !Binary->isMultiplicativeOp()))
    return {{Text.before(), "(", Edit::Opening}, {Text.after(), (")" + Suffix).str(), Edit::Closing}};
  return {{Text.after(), Suffix.str(), Edit::Closing}};
}

std::string Verdicts::sizeText(QualType Element, const Expr *Pointer) const {
  if (Element.isNull())
    return "";
  const Expr *Bare = Pointer ? Pointer->IgnoreParenImpCasts() : nullptr;
  const bool IsNamed = isa_and_nonnull<DeclRefExpr, MemberExpr>(Bare) && editable(Bare) &&
                       Bare->getType()->isPointerType() &&
                       AST.hasSameUnqualifiedType(Bare->getType()->getPointeeType(), Element);
  const bool IsFixed = !Element->getAs<SubstTemplateTypeParmType>() && !Element->getAs<TypedefType>();
  if (!IsFixed && IsNamed)
    return "sizeof(*" + editable(Bare).text().str() + ")";
  return "sizeof(" + Element.getCanonicalType().getUnqualifiedType().getAsString(AST.getPrintingPolicy()) + ")";
}

std::string Verdicts::quote(flow::Operand What) const {
  const std::optional<int64_t> Number = Math.constant(What.Is);
  const std::string Digits = Number ? std::to_string(*Number) : "";
  Span Written = editable(What.Text);
  if (!Written && What.Text)
    Written = Log.range(What.Text->getSourceRange()).Text;
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Written ? Written.text() : "", Words, " \t\r\n\\");
  std::string Text = llvm::join(Words, " ");
  if (Text.empty() || Text == Digits)
    return Number ? Digits : "(not known here)";
  constexpr size_t Longest = 60;
  if (Text.size() > Longest)
    Text = Text.substr(0, Text.rfind(' ', Longest)) + " ...";
  return "'" + Text + "'" + (Number ? " (" + Digits + ")" : "");
}

} // namespace texmod
