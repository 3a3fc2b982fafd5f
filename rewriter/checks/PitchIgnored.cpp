// texmod-pitch-ignored: pitched memory that is bound, copied or indexed as if its rows were tight.
#include "checks/Misuse.h"

#include "frontend/Recognize.h"

using namespace clang;

namespace texmod {

using namespace flow;

namespace {

class PitchIgnored {
public:
  explicit PitchIgnored(Verdicts &Out) : Out(Out), Run(Out.Run), Math(Out.Math) {}

  void run() {
    for (const Region &Use : Run.Regions) {
      const Allocation *Rows = Run.allocationOf(Use.Pointer.Is, Allocation::Pitched);
      if (Rows && Use.Pitch.Is == Rows->Pitch.Is)
        Honoured.insert(Rows);
      if (!Use.IsFlat || !Use.IsSource)
        Out.visit(Use.IsFlat ? Use.Call : Use.Pitch.Text);
    }
    for (const Step &Each : Run.Steps)
      if (Math.mentions(Each.Index.Is, Atom::Pitch))
        Honoured.insert(Run.allocationOf(Each.Pointer.Is));
      else
        checkStep(Each);
    for (const Region &Use : Run.Regions) {
      if (!isTight(Use))
        continue;
      if (!Use.IsFlat)
        reportRows(Use, *padded(Use.Pointer.Is));
      else if (!Use.IsSource || !isTight(Run.Regions[Use.Peer])) // One repair serves both sides.
        reportFlat(Use, *padded(Use.Pointer.Is));
    }
  }

private:
  /// The pitched allocation of Pointer, unless its rows need no padding or the program makes sure of that.
  const Allocation *padded(Value Pointer) {
    const Allocation *Rows = Run.allocationOf(Pointer, Allocation::Pitched);
    if (!Rows || Math.asAtom(Rows->Pitch.Is)->IsCompared || Math.multipleOf(Rows->Width.Is) >= TextureAlignment)
      return nullptr;
    return Math.equals(Rows->Height.Is, 1) && Math.constant(Rows->Depth.Is).value_or(2) <= 1 ? nullptr : Rows;
  }

  Value tightSize(const Allocation &Rows) {
    const Value Slice = Math.multiply(Rows.Width.Is, Rows.Height.Is);
    return Rows.Depth.Is.isZero() ? Slice : Math.multiply(Slice, Rows.Depth.Is);
  }

  bool isTight(const Region &Use) {
    const Allocation *Rows = padded(Use.Pointer.Is);
    if (!Rows)
      return false;
    if (Use.IsFlat) {
      const Value Count = Math.divide(Use.Width.Is, Rows->Width.Is);
      const bool IsWholeRows = Math.constant(Count) > 1 && Math.multiply(Count, Rows->Width.Is) == Use.Width.Is;
      return Use.Width.Is == tightSize(*Rows) || IsWholeRows || missingFactor(Run, Use, Out.AST) != 0;
    }
    if (Math.equals(Use.Height.Is, 1) || Use.Pitch.Is.isZero() || Math.mentions(Use.Pitch.Is, Atom::Pitch))
      return false;
    return Use.Pitch.Is == Rows->Width.Is || Use.Pitch.Is == Math.scale(Use.Width.Is, Use.Unit) ||
           (Use.Unit > 1 && Use.Pitch.Is == Use.Width.Is);
  }

  /// A program that treats the rows as tight everywhere works, and would break if only some places were repaired.
  bool mayRepair(const Allocation &Rows) const { return Honoured.count(&Rows) && !IndexedTightly.count(&Rows); }

  static std::string pitchText(const Region &Use) {
    return Use.PitchName.empty() ? "the allocation's pitch" : "'" + Use.PitchName + "'";
  }

  void reportRows(const Region &Use, const Allocation &Rows) {
    Verdicts::Draft &Found = Out.warn(Verdicts::blame(Use, Use.Pitch),
                                      "pitch " + Out.quote(Use.Pitch) +
                                          " is that of tight rows, but these rows are padded; pass " + pitchText(Use));
    Found.noteAllocation(&Rows);
    if (mayRepair(Rows) && !Use.PitchName.empty())
      Found.repair(Finding::FullRepair, {{Out.editable(Use.Pitch.Text), Use.PitchName}}, Use.Pitch.Text);
  }

  void reportFlat(const Region &Use, const Allocation &Rows) {
    const CallView Call = viewCall(Use.Call);
    StringRef Name = Call.Name;
    const bool IsAsync = Name.consume_back("Async");
    const bool HasTwin = Name == "cudaMemcpy" || Name == "cudaMemset";
    const std::string Twin = Name.str() + "2D" + (IsAsync ? "Async" : "");
    Verdicts::Draft &Found =
        Out.warn(Verdicts::blame(Use, Use.Width), "size " + Out.quote(Use.Width) +
                                                      " spans tight rows, but these rows are padded; use " +
                                                      (HasTwin ? Twin : "the 2D form") + " with " + pitchText(Use));
    Found.noteAllocation(&Rows);
    if (HasTwin && Rows.Depth.Is.isZero() && Use.Width.Is == tightSize(Rows))
      Found.repair(Finding::FullRepair, rowByRow(Use, Rows, Call, Twin), Use.Call);
  }

  /// Turns (dst, src, size) into (dst, dpitch, src, spitch, width, height), and a memset likewise.
  std::vector<Edit> rowByRow(const Region &Use, const Allocation &Rows, const CallView &Call, const std::string &Twin) {
    const Span Size = Out.editable(Use.Width.Text);
    std::string Row = Use.RowName, Height = Use.HeightName;
    if (const std::optional<int64_t> Count = Math.constant(Rows.Height.Is); Count && Height.empty())
      Height = std::to_string(*Count);
    if (!Size || Use.Width.Text->HasSideEffects(Out.AST, /*IncludePossibleEffects=*/false) ||
        (Row.empty() && Height.empty()))
      return {};
    if (Row.empty())
      Row = "(" + Size.text().str() + ") / (" + Height + ")";
    else if (Height.empty())
      Height = "(" + Size.text().str() + ") / (" + Row + ")";

    std::vector<Edit> Fix = {{Out.calleeOf(Use.Call), Twin}, {Size, Row + ", " + Height}};
    const Region *Peer = Use.Peer < 0 ? nullptr : &Run.Regions[Use.Peer];
    for (const Region *Side : {&Use, Peer}) {
      if (!Side)
        continue;
      const Allocation *Own = padded(Side->Pointer.Is);
      if (Own && (!mayRepair(*Own) || Side->PitchName.empty() || Own->Width.Is != Rows.Width.Is))
        return {};
      Fix.push_back(
          {Out.editable(Call.Arguments[Side->IsSource]).after(), ", " + (Own ? Side->PitchName : Row), Edit::Closing});
    }
    llvm::sort(Fix, [](const Edit &A, const Edit &B) { return A.Range.Begin < B.Range.Begin; });
    return Fix;
  }

  void checkStep(const Step &Each) {
    const Allocation *Rows = padded(Each.Pointer.Is);
    if (!Rows || Math.mentions(Each.Pointer.Is, Atom::Pitch))
      return;
    const int64_t Size = sizeOf(Each.Element, Out.AST);
    const bool SpansRows = Each.Limit && Math.scale(*Each.Limit, Size) == tightSize(*Rows);
    // One element to a row makes every index a multiple of the row's size.
    const bool Steps =
        !Math.equals(Rows->Width.Is, Size) && Math.stepsBy(Math.scale(Each.Index.Is, Size), Rows->Width.Is);
    if (!SpansRows && !Steps)
      return;
    IndexedTightly.insert(Rows);
    Out.warn(Each.Whole, "index " + Out.quote(Each.Index) +
                             " takes the rows to be tight, but they are padded; step from row to row by the "
                             "allocation's pitch")
        .noteAllocation(Rows);
  }

  Verdicts &Out;
  Trace &Run;
  Algebra &Math;
  std::set<const Allocation *> Honoured, IndexedTightly;
};

} // namespace

void checkPitchIgnored(Verdicts &Out) { PitchIgnored(Out).run(); }

} // namespace texmod
