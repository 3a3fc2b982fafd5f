// Binds, fetches, sampler fields and texture objects, before and after a migration.
#include "checks/flow/Machine.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace texmod::flow {

bool isInShim(const Decl &D) {
  const DeclContext *Around = D.getDeclContext()->getEnclosingNamespaceContext();
  while (!Around->isTranslationUnit() && !Around->getParent()->getRedeclContext()->isTranslationUnit())
    Around = Around->getParent();
  return nameOf(dyn_cast<NamespaceDecl>(Around)) == "texmod";
}

void Machine::noteTexture(CellId Id, QualType Type) {
  const auto *Class = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  const StringRef Name = nameOf(Class);
  const std::optional<LegacyType> Legacy = Name == "texture" ? legacyType(Type) : std::nullopt;
  if (!Legacy && Name != "textureReference" && !((Name == "Texture" || Name == "TextureState") && isInShim(*Class)))
    return;
  auto [Entry, IsNew] = Out.References.try_emplace(Id);
  Reference &Texture = Entry->second;
  if (const auto *Typed = dyn_cast<ClassTemplateSpecializationDecl>(Class); Typed && (Legacy || Name == "Texture")) {
    Texture.Element = Typed->getTemplateArgs()[0].getAsType();
    Texture.ReadsNormalized = Typed->getTemplateArgs()[2].getAsIntegral() != 0;
  }
  const auto *Variable = dyn_cast_or_null<VarDecl>(Cells[Id].Declared);
  if (!IsNew || !Variable || !Variable->hasGlobalStorage())
    return;
  Texture.Variable = Variable;
  const Expr *Init = Variable->getAnyInitializer();
  const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(Init ? Init->IgnoreImplicit() : nullptr);
  if (!Construction)
    return;
  std::vector<Operand> *const Fields[] = {&Texture.Normalized, &Texture.Filters, &Texture.AddressModes};
  size_t Next = 0;
  for (const Expr *Argument : Construction->arguments()) // The shim's constructor may take a slot first.
    if (Next < std::size(Fields) && !isa<CXXDefaultArgExpr>(Argument) && !Argument->getType()->isRecordType())
      Fields[Next++]->push_back(evaluate(Argument));
}

void Machine::assign(CellId Target, Operand Content) {
  Cells.write(Target, Content);
  const Memory::Cell &Field = Cells[Target].Declared ? Cells[Target] : Cells[Cells[Target].Parent];
  if (nameOf(Field.Declared) == "pitchInBytes")
    namePitch(get(Cells.read(Field.Parent).Is, "devPtr").Is, Content.Text);
  const auto Found = Out.References.find(Field.Parent);
  if (Found == Out.References.end())
    return;
  if (nameOf(Field.Declared) == "addressMode")
    Found->second.AddressModes.push_back(Content);
  else if (nameOf(Field.Declared) == "filterMode")
    Found->second.Filters.push_back(Content);
  else if (nameOf(Field.Declared) == "normalized")
    Found->second.Normalized.push_back(Content);
}

void Machine::bind(const Invocation &Call, bool HasRows, bool IsCorrected) {
  const std::vector<Operand> &Values = Call.Values;
  const size_t Measures = HasRows ? 3 : 1;
  if (Values.size() < 3 + Measures)
    return;
  const size_t First = Values.size() - Measures;
  Region New = {Region::Bind, Call.Whole, Values[2], !HasRows, Values[First]};
  New.Texture = Cells.pointee(Values[1].Is);
  New.IsCorrected = IsCorrected;
  Reference &Texture = Out.References[New.Texture];
  (HasRows ? Texture.IsBoundShaped : Texture.IsBoundFlat) = true;

  // The descriptor overrides the texel type, as for half data under a float texture.
  const Value Descriptor = First == 4 ? load(Values[3]) : get(load(Values[1]), "channelDesc").Is;
  New.Texel = format(Descriptor).Bytes;
  const bool IsOwnFormat = Math.asAtom(Descriptor, Atom::Input) || !formatOf(Texture.Element, AST).Bits ||
                           formatOf(Texture.Element, AST).IsInteger;
  if (New.Texel == 0 && IsOwnFormat)
    New.Texel = sizeOf(Texture.Element, AST);
  if (New.Texel == sizeOf(Texture.Element, AST))
    New.Element = Texture.Element;
  if (HasRows) {
    New.Unit = New.Texel;
    New.Height = Values[First + 1];
    New.Pitch = Values[First + 2];
  }
  if (!Values[0].Is.isZero()) {
    HasOffset = true;
    New.Offset = Math.fresh({Atom::Offset, unsigned(Out.Regions.size())});
    Cells.write(Cells.pointee(Values[0].Is), {New.Offset, Call.Whole});
  }
  addRegion(std::move(New));
}

void Machine::createObject(const Invocation &Call) {
  const Value Resource = load(Call.Values[1]), Sampler = load(Call.Values[2]);
  Creation New;
  New.Call = Call.Whole;
  New.ResourceType = Math.constant(get(Resource, "resType").Is);
  if (New.ResourceType == LinearResource || New.ResourceType == PitchedResource) {
    const bool IsFlat = New.ResourceType == LinearResource;
    const Value Shape = get(Resource, IsFlat ? "res.linear" : "res.pitch2D").Is;
    New.Texel = format(get(Shape, "desc").Is);
    Region Memory = {Region::Object, Call.Whole, get(Shape, "devPtr"), IsFlat,
                     get(Shape, IsFlat ? "sizeInBytes" : "width")};
    Memory.Texel = New.Texel.Bytes;
    if (!IsFlat) {
      Memory.Unit = Memory.Texel;
      Memory.Height = get(Shape, "height");
      Memory.Pitch = get(Shape, "pitchInBytes");
    }
    addRegion(std::move(Memory));
  } else if (New.ResourceType) {
    const Operand Array = get(Resource, New.ResourceType == ArrayResource ? "res.array.array" : "res.mipmap.mipmap");
    New.Array = Out.allocationOf(Array.Is, Allocation::Array);
    New.Texel = New.Array ? New.Array->Texel : Format();
  }

  for (int64_t Axis = 0; Axis < 3; ++Axis)
    New.AddressModes.push_back(Cells.part(get(Sampler, "addressMode").Is, {nullptr, Math.number(4 * Axis).Id}));
  New.Filter = get(Sampler, "filterMode");
  New.ReadMode = get(Sampler, "readMode");
  New.Normalized = get(Sampler, "normalizedCoords");

  if (Call.Values.size() > 3 && !Call.Values[3].Is.isZero()) {
    const Value View = load(Call.Values[3]);
    New.MayHaveView = true;
    New.HasView = Math.asAtom(Call.Values[3].Is, Atom::Address) || Math.asAtom(View, Atom::Record);
    New.ViewFormat = get(View, "format");
    New.ViewWidth = get(View, "width");
    New.ViewHeight = get(View, "height");
    New.ViewDepth = get(View, "depth");
    New.ViewLastLayer = get(View, "lastLayer");
  }
  Cells.write(Cells.pointee(Call.Values[0].Is), {Math.unknown(), Call.Whole});
  Out.Creations.push_back(std::move(New));
}

bool Machine::callTextureApi(const Invocation &Call) {
  const std::vector<Operand> &Values = Call.Values;
  if (Call.Name.starts_with("tex") && Values.size() >= 2) {
    for (const Operand &Coordinate : ArrayRef(Values).drop_front()) {
      Math.mark(Coordinate.Is, &Atom::IsUsed);
      if (Math.mentions(Coordinate.Is, Atom::Offset))
        Out.Fetches.push_back({Call.Whole, Coordinate});
    }
    return true;
  }
  // The shim's twin of cudaBindTexture is bindTexture.
  StringRef Written = Call.Name;
  if (!Written.consume_front("cuda") && !isInShim(*Call.Target))
    return false;
  const std::string Lower = Written.lower();
  StringRef Name = Lower;
  const bool IsCorrected = Name.consume_back("aligned");
  if (Name == "bindtexture" || Name == "bindtexture2d") {
    bind(Call, Name.ends_with("2d"), IsCorrected);
  } else if (Name.starts_with("bindtextureto") && !Values.empty()) {
    Out.References[Cells.pointee(Values[0].Is)].IsBoundShaped = true;
  } else if (Name == "createtextureobject" && Values.size() >= 3) {
    createObject(Call);
  } else if (Name == "gettexturereference" && Values.size() == 2) {
    Cells.write(Cells.pointee(Values[0].Is), Values[1]);
  } else if (Name == "gettexturealignmentoffset" && Values.size() == 2) {
    Out.References[Cells.pointee(Values[1].Is)].OffsetIsQueried = true;
    forget(Cells.pointee(Values[0].Is));
  } else {
    return Name == "unbindtexture";
  }
  return true;
}

} // namespace texmod::flow
