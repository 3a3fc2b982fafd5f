"""Host statements that bind a texture or write its sampler. What they need at file scope is added to lines."""

from .scopes import define
from .textures import LINEAR, LINEAR_SIZE, PLANE

ADDRESS_MODES = ["cudaAddressModeClamp", "cudaAddressModeWrap", "cudaAddressModeMirror", "cudaAddressModeBorder"]


def linear(dice, texture):
    """Returns the statements before the bind, its function, and its arguments before and after the texture."""
    shift = dice.pick(0, 0, 1, 3, 20, 130)
    count = LINEAR_SIZE + shift
    setup = [f"{texture.texel} *data = ({texture.texel} *)linearData(format, {count}, {dice.randrange(999)});"]
    data = f"data + {shift}" if shift else "data"
    size = f"{LINEAR_SIZE} * sizeof({texture.texel})"
    offset = "&offset" if shift or dice.chance(0.3) else dice.pick("0", "NULL")
    return setup, "cudaBindTexture", [offset], [data, "format", size]


def pitched(dice, texture):
    shift = dice.pick(0, 0, 0, 2)
    data = f"({texture.texel} *)pitchedData(format, 10, 4, &pitch, {dice.randrange(999)})"
    setup = ["size_t pitch;", f"{texture.texel} *data = {data};"]
    offset = "&offset" if shift or dice.chance(0.3) else "0"
    return setup, "cudaBindTexture2D", [offset], [f"data + {shift}" if shift else "data", "format", "8, 4, pitch"]


def array(dice, texture):
    setup = [f"cudaArray *data = arrayData(format, {texture.shape.extent}, {dice.randrange(999)});"]
    return setup, "cudaBindTextureToArray", [], ["data", "format"]


def bind(dice, place, texture, lines):
    kind = linear if texture.shape is LINEAR else pitched if texture.shape is PLANE and dice.chance(0.5) else array
    setup, function, before, after = kind(dice, texture)
    name = place.spell(dice, texture)
    setup.insert(0, f"cudaChannelFormatDesc format = cudaCreateChannelDesc<{texture.texel}>();")

    def call(target, descriptor):
        rest = [descriptor if each == "format" else each for each in after]
        return f"{function}({', '.join(each for each in [*before, target, *rest] if each)})"

    form = dice.randrange(10)
    if form == 0:
        expression = call(f"&{name}", "&format")
    elif form == 1:
        setup += ["const textureReference *reference;", f"cudaGetTextureReference(&reference, &{name});"]
        expression = call("reference", "&format")
    elif form == 2:
        macro = dice.name("BIND")
        pastes = place.sees(texture) and dice.chance(0.5)
        lines.append(define(f"{macro}(t)", call("t##Tex" if pastes else "t", "")))
        expression = f"{macro}({texture.stem if pastes else name})"
    elif form == 3:
        setup.append(f"{dice.pick(texture.type, 'auto')} &target = {name};")
        expression = call("target", "format")
    else:
        expression = call(name, dice.pick("", "format"))
    statements = [*setup, f'status("{texture.name}", {expression});']
    if "&offset" in before:
        statements = ["size_t offset = 1;", *statements, 'number("offset", offset);']
    return ["{", *(f"  {each}" for each in statements), "}"]


def write_sampler(dice, place, texture, lines):
    writes = [f"addressMode[{dice.pick(0, 0, 1, 2)}] = {dice.choice(ADDRESS_MODES)}"]
    if texture.shape is LINEAR:
        writes += ["normalized = false", "filterMode = cudaFilterModePoint"]
    else:
        writes.append(f"normalized = {dice.pick('true', '1', '1', '0')}")
        if texture.can_filter:
            writes += ["filterMode = cudaFilterModeLinear"] * 2 + ["filterMode = cudaFilterModePoint"]
    name, write = place.spell(dice, texture), dice.choice(writes)
    if dice.chance(0.75):
        return [f"{name}.{write};"]
    helper = dice.name("configure")
    head, access, argument = dice.pick(
        (f"static void {helper}(textureReference *t)", "->", f"&{name}"),
        (f"static void {helper}(struct textureReference &t)", ".", name),
        (f"template <class T, int D, cudaTextureReadMode M> static void {helper}(texture<T, D, M> &t)", ".", name),
    )
    lines.append(f"{head} {{ t{access}{write}; }}")
    return [f"{helper}({argument});"]


def unbind(dice, place, texture):
    return [f"cudaUnbindTexture({dice.pick('', '', '&')}{place.spell(dice, texture)});"]
