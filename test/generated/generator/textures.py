"""Textures: their types and the ways to declare them."""

from dataclasses import dataclass, field

from .scopes import define, enclose

FLOATS = ["float", "float", "float", "float2", "float4"]
SMALL_INTEGERS = ["unsigned char", "char", "short", "unsigned short", "uchar4", "short2"]
INTEGERS = ["int", "unsigned int", "int2", "uint4"]


@dataclass(frozen=True)
class Shape:
    dimensions: tuple  # Spellings of the template argument.
    fetch: str
    coordinates: str  # Of an unsigned index {0}.
    extent: str = ""  # Of an array, with its flags.


LINEAR_SIZE = 64
LINEAR = Shape(("1", "cudaTextureType1D"), "tex1Dfetch", f"({{0}}) % {LINEAR_SIZE}")
PLANE = Shape(("2", "cudaTextureType2D"), "tex2D", "place({0}), place({0} + 11)", "8, 4, 0, 0")
SHAPES = [
    *[LINEAR] * 6,
    *[PLANE] * 4,
    Shape(("1", "cudaTextureType1D"), "tex1D", "place({0})", "4, 0, 0, 0"),
    Shape(("3", "cudaTextureType3D"), "tex3D", "place({0}), place({0} + 5), place({0} + 17)", "4, 4, 4, 0"),
    Shape(
        ("cudaTextureType2DLayered",),
        "tex2DLayered",
        "place({0}), place({0} + 7), ({0}) % 3",
        "4, 4, 3, cudaArrayLayered",
    ),
]


@dataclass(eq=False)
class Texture:
    name: str
    scope: tuple
    shape: Shape
    texel: str  # Valid in any scope.
    is_normalized: bool  # Its read mode.
    can_filter: bool
    type: str = ""  # Valid in any scope.
    stem: str = ""  # Its name without "Tex", for macros that paste.
    has_namesake: bool = False
    readers: list = field(default_factory=list)  # See fetches.py.

    @property
    def mode(self):
        return "cudaReadModeNormalizedFloat" if self.is_normalized else "cudaReadModeElementType"


def new_texture(dice, scene):
    texel = dice.choice(dice.pick(FLOATS, FLOATS, SMALL_INTEGERS, INTEGERS))
    is_normalized = texel in SMALL_INTEGERS and dice.chance(0.6)
    stem = dice.name("mass", "image", "cell", "lut", "field")
    scope, shape = dice.choice(scene.namespaces), dice.choice(SHAPES)
    return Texture(f"{stem}Tex", scope, shape, texel, is_normalized, is_normalized or texel in FLOATS, stem=stem)


def name_texel(dice, texture):
    """Hides the texel type behind another name, and returns the declaration of that."""
    texel, name = texture.texel, dice.name("Texel", "Real")
    texture.texel = name
    form = dice.randrange(4)
    if form == 0:
        return define(name, texel)
    if form == 1:
        texture.texel = f"{name}<0>::type"
        return f"template <int> struct {name} {{ typedef {texel} type; }};"
    if form == 2:
        other = dice.choice(SMALL_INTEGERS if texture.is_normalized else FLOATS if texture.can_filter else INTEGERS)
        return f"#ifdef {dice.switch}\ntypedef {other} {name};\n#else\ntypedef {texel} {name};\n#endif"
    return f"typedef {texel} {name};"


def spell_type(dice, texture):
    arguments = [texture.texel, dice.choice(texture.shape.dimensions), texture.mode]
    if not texture.is_normalized and dice.chance(0.5):
        arguments.pop()
        if arguments[1] == "1" and dice.chance(0.6):
            arguments.pop()
    form = dice.pick("texture<{}>", "texture<{}>", "texture<{}>", "texture <{}>", "texture< {} >")
    return form.format(dice.pick(", ", ", ", ",").join(arguments))


def choose(dice, scene, lines):
    """A new texture with its type, whose declarations are added to lines."""
    texture = new_texture(dice, scene)
    if dice.chance(0.25):
        lines.append(name_texel(dice, texture))
    texture.type = spell_type(dice, texture)
    if dice.chance(0.2):
        alias = dice.name("Sampler", "TextureType")
        lines.append(dice.pick("typedef {1} {0};", "using {0} = {1};", "#define {0} {1}").format(alias, texture.type))
        texture.type = alias
    return texture


def sibling(dice, scene, texture):
    """Another texture of the same type, in the same scope."""
    other = new_texture(dice, scene)
    return Texture(**{**vars(texture), "name": other.name, "stem": other.stem, "readers": []})


def declare(dice, scene, foreign):
    """Returns one or two new textures, and the lines that declare them. One may be named like one of foreign."""
    lines = []
    texture = choose(dice, scene, lines)
    if foreign and dice.chance(0.5):
        model = foreign.pop()
        texture.name, texture.stem, texture.scope = model.name, model.stem, model.scope
    textures = [texture]
    statement = f"{texture.type} {texture.name};"
    form = dice.randrange(14)
    if form == 0:
        statement = f"static {statement}"
    elif form == 1:
        textures.append(sibling(dice, scene, texture))
        statement = f"{texture.type} {texture.name}, {textures[1].name};"
    elif form == 2:
        mode = dice.pick("cudaAddressModeClamp", "cudaAddressModeBorder")
        statement = f"{texture.type} {texture.name}(0, cudaFilterModePoint, {mode});"
    elif form == 3:
        macro = dice.name("DECLARE")
        lines.append(define(f"{macro}(name)", f"{texture.type} name"))
        textures.append(sibling(dice, scene, texture))
        statement = "\n".join(f"{macro}({each.name});" for each in textures)
    elif form == 4:
        macro = dice.name("DECLARE")
        arguments = f"type, {texture.shape.dimensions[0]}, {texture.mode}"
        lines.append(define(f"{macro}(type, name)", f"texture<{arguments}> name##Tex;"))
        statement = f"{macro}({texture.texel}, {texture.stem})"
    elif form == 5:
        statement = f"#ifdef {dice.switch}\n{spell_type(dice, texture)} {texture.name};\n#else\n{statement}\n#endif"
    elif form == 6:
        statement += f" // texture<{texture.texel}>, for cudaBindTexture"
    lines.append(enclose(dice, texture.scope, statement, unnamed=dice.chance(0.1)))

    elsewhere = [scope for scope in scene.namespaces if scope != texture.scope]
    if elsewhere and len(textures) == 1 and dice.chance(0.3):
        namesake = choose(dice, scene, lines)
        namesake.name, namesake.stem, namesake.scope = texture.name, texture.stem, dice.choice(elsewhere)
        texture.has_namesake = namesake.has_namesake = True
        textures.append(namesake)
        lines.append(enclose(dice, namesake.scope, f"{namesake.type} {namesake.name};"))
    if form != 3 and dice.chance(0.1):
        # A name that the migration would like to use. With form 3 the tool would ask for it to be changed.
        lines.append(enclose(dice, texture.scope, f"const int {texture.name}{dice.pick('_slot', '_object')} = 1;"))
    return textures, lines


def declare_shared(dice, scene):
    """Returns a texture for all units of a program built with -rdc, its header's lines, and its definition."""
    lines = []
    texture = choose(dice, scene, lines)
    statement = f"{texture.type} {texture.name};"
    lines.append(enclose(dice, texture.scope, f"extern {statement}"))
    return texture, lines, enclose(dice, texture.scope, statement)
