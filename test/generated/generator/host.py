"""The host function of a unit: it binds every texture, then mixes launches with rebinds and sampler writes."""

from .binds import bind, unbind, write_sampler
from .launches import launch
from .scopes import Place, block, enclose


def host_function(dice, scene, kernels, name):
    """Returns the text of `void name()`. It leaves every texture bound."""
    place = Place(scene, dice.choice(scene.namespaces))
    lines, steps = [], []
    for texture in scene.textures:
        for _ in dice.some(0, 2):
            steps += write_sampler(dice, place, texture, lines)
        steps += bind(dice, place, texture, lines)
    for kernel in [*kernels, *(dice.choice(kernels) for _ in dice.some(1, 3))]:
        for _ in dice.some(0, 2):
            texture = dice.choice(scene.textures)
            if dice.chance(0.6):
                change = write_sampler(dice, place, texture, lines)
            else:
                change = unbind(dice, place, texture) if dice.chance(0.3) else []
                change += bind(dice, place, texture, lines)
            steps += [f"#ifdef {dice.switch}", *change, "#endif"] if dice.chance(0.08) else change
        steps += launch(dice, place, kernel, lines)

    form = dice.randrange(3)
    if form == 0 and not place.scope:
        return "\n".join([*lines, block(f"void {name}()", steps)])
    inner = dice.name("Driver")
    if form == 1:
        text, call = block(f"struct {inner}", [block("void run()", steps)]) + ";", f"{inner}().run()"
    else:
        text, call = block(f"static void {inner}()", steps), f"{inner}()"
    call = "::".join([*place.scope, call])
    return "\n".join([*lines, enclose(dice, place.scope, text), f"void {name}() {{ {call}; }}"])
