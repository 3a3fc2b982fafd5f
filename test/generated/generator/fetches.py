"""The ways to read a texture.

Each reader adds what it needs to lines and returns a function of a place and an index. That gives an unsigned
expression, or None where the reader cannot be used.
"""

from .scopes import define


def fetch(texture, name, index):
    return f"digest({texture.shape.fetch}({name}, {texture.shape.coordinates.format(index)}))"


def direct(dice, scene, texture, lines):
    return lambda place, index: fetch(texture, place.spell(dice, texture), index)


def naming_macro(dice, scene, texture, lines):
    macro = dice.name("AT", "LOAD")
    lines.append(define(f"{macro}(n)", fetch(texture, texture.name, "n")))
    return lambda place, index: f"{macro}({index})" if place.sees(texture) else None


def qualifying_macro(dice, scene, texture, lines):
    macro = dice.name("AT", "LOAD")
    lines.append(define(f"{macro}(n)", "\n  " + fetch(texture, "::".join(["", *texture.scope, texture.name]), "n")))
    return lambda place, index: f"{macro}({index})"


def generic_macro(dice, scene, texture, lines):
    macro = scene.macro(dice, "FETCH", "t, n", fetch(texture, dice.pick("t", "t", "(t)"), "n"), lines)
    return lambda place, index: f"{macro}({place.spell(dice, texture)}, {index})"


def pasting_macro(dice, scene, texture, lines):
    macro = scene.macro(dice, "FETCH", "t, n", fetch(texture, dice.pick("t##Tex", "t##Tex", "t ## Tex"), "n"), lines)
    return lambda place, index: f"{macro}({texture.stem}, {index})" if place.sees(texture) else None


def alias_macro(dice, scene, texture, lines):
    macro = dice.name("SOURCE")
    lines.append(define(macro, texture.name))
    return lambda place, index: fetch(texture, macro, index) if place.sees(texture) else None


def sampling_function(dice, texture, lines):
    name = dice.name("sample")
    if dice.chance(0.5):
        head, kind = "", texture.type
    else:
        head, kind = "template <class T, cudaTextureReadMode M> ", f"texture<T, {texture.shape.dimensions[0]}, M>"
    source = dice.pick("source", texture.name)
    parameter = f"{dice.pick('', 'const ')}{kind} {source}"
    body = f"return {fetch(texture, source, 'n')};"
    lines.append(f"{head}static __forceinline__ __device__ unsigned {name}({parameter}, unsigned n) {{ {body} }}")
    return name


def by_value(dice, scene, texture, lines):
    name = sampling_function(dice, texture, lines)
    return lambda place, index: f"{name}({place.spell(dice, texture)}, {index})"


def chosen(dice, scene, texture, lines):
    """One of two textures, chosen on the device."""
    other = dice.choice([each for each in scene.textures if each.type == texture.type])
    sample = sampling_function(dice, texture, lines)
    return lambda place, index: (
        f"{sample}(threadIdx.x & 1 ? {place.spell(dice, texture)} : {place.spell(dice, other)}, {index})"
    )


def add_readers(dice, scene, texture, lines):
    others = [naming_macro, qualifying_macro, alias_macro, chosen, *[generic_macro, pasting_macro, by_value] * 2]
    kinds = [direct, *(dice.choice(others) for _ in dice.some(0, 2))]
    texture.readers = [kind(dice, scene, texture, lines) for kind in kinds]


def read(dice, place, texture, index):
    return dice.choice(texture.readers)(place, index) or texture.readers[0](place, index)
