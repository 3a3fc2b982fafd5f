// What the CUDA runtime's allocations and copies do to the symbolic state.
#include "checks/flow/Machine.h"

using namespace clang;

namespace texmod::flow {

// The values of cudaChannelFormatKind.
constexpr int64_t SignedKind = 0, UnsignedKind = 1, FloatKind = 2;

int64_t sizeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() || Type->isUndeducedType() ||
      Type->isIncompleteType() || !Type->isObjectType() || Type->isPlaceholderType() || !Type->isConstantSizeType())
    return 0;
  const RecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Class && Class->isInvalidDecl() ? 0 : Context.getTypeSizeInChars(Type).getQuantity();
}

Format formatOf(QualType Type, const ASTContext &Context) {
  const int64_t Bytes = sizeOf(Type, Context);
  if (Bytes == 0)
    return {};
  if (const RecordDecl *Vector = Type->getAsRecordDecl()) {
    if (Vector->field_empty() || nameOf(*Vector->field_begin()) != "x")
      return {};
    Type = Vector->field_begin()->getType();
  }
  return {Bytes, 8 * sizeOf(Type, Context), Type->isIntegerType(), Type->isUnsignedIntegerType()};
}

QualType elementOf(const Expr *E) {
  if (!E)
    return {};
  const QualType Type = E->IgnoreParenCasts()->getType();
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return QualType(Array->getBaseElementTypeUnsafe(), 0);
  return Type->getPointeeType();
}

Operand Machine::get(Value Whole, StringRef Path) {
  const auto [Field, Rest] = Path.split('.');
  const Operand Part = Cells.part(Whole, key(Field));
  return Rest.empty() ? Part : get(Part.Is, Rest);
}

Format Machine::format(Value Descriptor) {
  int64_t Bits = 0;
  for (StringRef Channel : {"x", "y", "z", "w"}) {
    const std::optional<int64_t> Own = Math.constant(get(Descriptor, Channel).Is);
    if (!Own || *Own < 0 || *Own > 32)
      return {};
    Bits += *Own;
  }
  const std::optional<int64_t> Kind = Math.constant(get(Descriptor, "f").Is);
  if (!Kind || *Kind > FloatKind)
    return {};
  return {Bits / 8, Math.constant(get(Descriptor, "x").Is).value_or(0), *Kind != FloatKind, *Kind == UnsignedKind};
}

std::optional<Value> Machine::makeStruct(const Invocation &Call) {
  auto Make = [&](ArrayRef<StringRef> Fields, ArrayRef<Operand> Values) {
    Memory::Parts Given;
    for (const auto &[Field, Content] : zip(Fields, Values))
      Given[key(Field)] = Content;
    return Cells.record(std::move(Given));
  };
  if (Call.Name == "make_cudaExtent")
    return Make({"width", "height", "depth"}, Call.Values);
  if (Call.Name == "make_cudaPitchedPtr" && Call.Values.size() == 4) {
    namePitch(Call.Values[0].Is, Call.Values[1].Text);
    return Make({"ptr", "pitch", "xsize", "ysize"}, Call.Values);
  }
  if (Call.Name != "cudaCreateChannelDesc")
    return std::nullopt;
  if (!Call.Values.empty())
    return Make({"x", "y", "z", "w", "f"}, Call.Values);
  const TemplateArgumentList *Arguments = Call.Target->getTemplateSpecializationArgs();
  if (!Arguments || Arguments->size() != 1 || Arguments->get(0).getKind() != TemplateArgument::Type)
    return std::nullopt;
  const Format Texel = formatOf(Arguments->get(0).getAsType(), AST);
  if (Texel.Bytes == 0)
    return std::nullopt;
  llvm::SmallVector<Operand, 5> Values;
  for (int64_t Channel = 0; Channel < 4; ++Channel)
    Values.push_back({Math.number(Channel * Texel.Bits < 8 * Texel.Bytes ? Texel.Bits : 0)});
  const int64_t IntegerKind = Texel.IsUnsigned ? UnsignedKind : SignedKind;
  Values.push_back({Math.number(Texel.IsInteger ? IntegerKind : FloatKind)});
  return Make({"x", "y", "z", "w", "f"}, Values);
}

bool Machine::allocate(const Invocation &Call) {
  const std::vector<Operand> &Values = Call.Values;
  const StringRef Name = Call.Name;
  if (!Name.starts_with("cudaMalloc") || Values.size() < 2)
    return false;
  Allocation New = {Allocation::Linear, Call.Whole};
  auto TakeExtent = [&](Operand Extent) {
    New.Width = get(Extent.Is, "width");
    New.Height = get(Extent.Is, "height");
    New.Depth = get(Extent.Is, "depth");
    New.SharesExtent = !isa<CallExpr, InitListExpr>(Extent.Text->IgnoreUnlessSpelledInSource());
  };
  if (Name == "cudaMalloc" || Name == "cudaMallocManaged" || Name == "cudaMallocAsync") {
    New.Width = Values[1];
  } else if (Name == "cudaMallocPitch" && Values.size() == 4) {
    New = {Allocation::Pitched, Call.Whole, Values[2], Values[3]};
    if (const auto *Named = dyn_cast<DeclRefExpr>(Values[2].Text->IgnoreParenImpCasts());
        Named && isa<ParmVarDecl>(Named->getDecl()) && Frames.size() > 1)
      New.PassedWidth = Cells.read(locate(Named)).Text;
  } else if (Name == "cudaMalloc3D") {
    New.Is = Allocation::Pitched;
    TakeExtent(Values[1]);
  } else if (Name == "cudaMallocArray" && Values.size() == 5) {
    New = {Allocation::Array, Call.Whole, Values[2], Values[3]};
  } else if ((Name == "cudaMalloc3DArray" || Name == "cudaMallocMipmappedArray") && Values.size() >= 4) {
    constexpr int64_t LayeredOrCube = 0x01 | 0x04;
    New.Is = Allocation::Array;
    TakeExtent(Values[2]);
    New.IsPlain = (Math.constant(Values.back().Is).value_or(LayeredOrCube) & LayeredOrCube) == 0;
  } else {
    return false;
  }

  New.Function = Frames.back().Function;
  const unsigned Index = Out.Allocations.size();
  const CellId Target = Cells.pointee(Values[0].Is);
  Value Result = Math.fresh({Atom::Base, Index, TextureAlignment, {}, {}, true});
  if (New.Is == Allocation::Array) {
    New.Texel = format(load(Values[1]));
  } else {
    // A helper may know the pointer only as `void **`.
    const QualType Pointer = Cells[Target].Declared ? Cells[Target].Declared->getType() : elementOf(Values[0].Text);
    New.Element = Pointer.isNull() ? Pointer : Pointer->getPointeeType();
  }
  if (New.Is == Allocation::Pitched) {
    New.Pitch.Is = Math.fresh({Atom::Pitch, Index, TextureAlignment});
    New.Pitch.Is.InBytes = true;
    if (Name == "cudaMalloc3D") {
      Result = Cells.record({{key("ptr"), {Result, Call.Whole}},
                             {key("pitch"), {New.Pitch.Is, Call.Whole}},
                             {key("xsize"), New.Width},
                             {key("ysize"), New.Height}});
    } else {
      if (const auto *Address = dyn_cast<UnaryOperator>(Values[1].Text->IgnoreParenCasts()))
        New.Pitch.Text = Address->getSubExpr();
      Cells.write(Cells.pointee(Values[1].Is), {New.Pitch.Is, Call.Whole});
    }
  }
  Cells.write(Target, {Result, Call.Whole});
  Out.Allocations.push_back(New);
  return true;
}

void Machine::addRegion(Region New) {
  if (New.Element.isNull())
    New.Element = elementOf(New.Pointer.Text);
  const Allocation *Rows = Out.allocationOf(New.Pointer.Is, Allocation::Pitched);
  if (Rows && New.Pitch.Is != Rows->Pitch.Is) {
    // The pitch in a struct was written before the call, and other names may have been visible there.
    const bool IsArgument = New.IsFlat || is_contained(viewCall(New.Call).Arguments, New.Pitch.Text);
    New.PitchName =
        IsArgument ? spell(Rows->Pitch.Is, Rows->Pitch.Text) : PitchNames.lookup({New.Pitch.Text, Rows->Pitch.Is.Id});
    if (New.IsFlat) {
      New.RowName = spell(Rows->Width.Is, Rows->Width.Text);
      New.HeightName = spell(Rows->Height.Is, Rows->Height.Text);
      if (New.RowName.empty() || New.HeightName.empty())
        spellFromSize(New, Rows->Height.Is);
    }
  }
  Math.mark(New.Pitch.Is, &Atom::IsUsed);
  Math.mark(New.Width.Is, &Atom::IsUsed);
  Out.Regions.push_back(std::move(New));
}

void Machine::addCopy(Region To, Region From) {
  From.IsSource = true;
  From.Peer = int(Out.Regions.size());
  To.Peer = From.Peer + 1;
  addRegion(std::move(To));
  addRegion(std::move(From));
}

void Machine::copyVolume(const Invocation &Call) {
  const Value Parameters = load(Call.Values[0]);
  Region Sides[2];
  int64_t Unit = 1; // With an array on either side, the extent counts its texels.
  for (const auto &[Side, Prefix] : zip(Sides, std::array<std::string, 2>{"dst", "src"})) {
    Side = {Region::Copy,
            Call.Whole,
            get(Parameters, Prefix + "Array"),
            false,
            get(Parameters, "extent.width"),
            get(Parameters, "extent.height")};
    if (Side.Pointer.Is.isZero()) {
      Side.Pointer = get(Parameters, Prefix + "Ptr.ptr");
      Side.Pitch = get(Parameters, Prefix + "Ptr.pitch");
    } else {
      const Allocation *Array = Out.allocationOf(Side.Pointer.Is, Allocation::Array);
      Unit = Array ? Array->Texel.Bytes : 0;
    }
  }
  Sides[0].Unit = Sides[1].Unit = Unit;
  addCopy(Sides[0], Sides[1]);
}

bool Machine::copy(const Invocation &Call) {
  const std::vector<Operand> &V = Call.Values;
  StringRef Name = Call.Name;
  Name.consume_back("Async");
  auto Flat = [&](int Pointer, int Size) { return Region{Region::Copy, Call.Whole, V[Pointer], true, V[Size]}; };
  auto Rows = [&](int Pointer, int Width, Operand Pitch = {}) {
    return Region{Region::Copy, Call.Whole, V[Pointer], false, V[Width], V[Width + 1], Pitch};
  };
  if (Name == "cudaMemcpy" && V.size() >= 4) {
    addCopy(Flat(0, 2), Flat(1, 2));
    Cells.expose(V[1].Is);
    if (Math.asAtom(V[0].Is, Atom::Address))
      forget(Cells.pointee(V[0].Is));
  } else if (Name == "cudaMemset" && V.size() >= 3) {
    addRegion(Flat(0, 2));
  } else if (Name == "cudaMemcpyToArray" && V.size() >= 6) {
    addRegion(Flat(3, 4));
  } else if (Name == "cudaMemcpyFromArray" && V.size() >= 6) {
    addRegion(Flat(0, 4));
  } else if (Name == "cudaMemcpy2D" && V.size() >= 7) {
    addCopy(Rows(0, 4, V[1]), Rows(2, 4, V[3]));
  } else if (Name == "cudaMemset2D" && V.size() >= 5) {
    addRegion(Rows(0, 3, V[1]));
  } else if (Name == "cudaMemcpy2DToArray" && V.size() >= 8) {
    addCopy(Rows(0, 5), Rows(3, 5, V[4]));
  } else if (Name == "cudaMemcpy2DFromArray" && V.size() >= 8) {
    addCopy(Rows(0, 5, V[1]), Rows(2, 5));
  } else if (Name == "cudaMemcpy2DArrayToArray" && V.size() >= 8) {
    addCopy(Rows(0, 6), Rows(3, 6));
  } else if (Name == "cudaMemcpy3D" && !V.empty()) {
    copyVolume(Call);
  } else if (Name == "cudaMemcpyToSymbol" && V.size() >= 3) {
    const bool IsWhole = V[0].Text->isGLValue() && Math.equals(V[2].Is, sizeOf(V[0].Text->getType(), AST)) &&
                         !V[0].Text->getType()->isArrayType();
    Cells.expose(V[1].Is);
    Cells.write(Cells.pointee(V[0].Is), {IsWhole ? load(V[1]) : Math.unknown(), Call.Whole});
  } else {
    return false;
  }
  return true;
}

std::optional<Value> Machine::callRuntime(const Invocation &Call) {
  if (const std::optional<Value> Made = makeStruct(Call))
    return Made;
  if (Call.Name == "cudaDeviceGetAttribute" && !Call.Values.empty()) {
    Cells.write(Cells.pointee(Call.Values[0].Is), {Math.unknown(), Call.Whole}); // It may well be an alignment.
    return Math.unknown();
  }
  if (allocate(Call) || copy(Call) || callTextureApi(Call))
    return Math.unknown();
  return std::nullopt;
}

} // namespace texmod::flow
