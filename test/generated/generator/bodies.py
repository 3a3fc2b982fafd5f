"""The statements of a device function: fetches and calls, folded into one unsigned value."""

import re
from dataclasses import replace

from .fetches import read


def term(dice, place, index):
    """A fetch, or a call of an earlier function. Nothing has side effects, so the order of evaluation is free."""
    if dice.chance(0.12):
        inner = term(dice, place, index)
        # A comma between template arguments would split the argument of a macro.
        index = f"({inner}) % 97" if re.search(r"<\w+,", inner) else f"{inner} % 97"
    elif dice.chance(0.6):
        index = f"{index} + {dice.randint(1, 40)}"
    if place.scene.functions and dice.chance(0.55):
        function = dice.choice(place.scene.functions[-4:])
        return function.call(place.spell(dice, function), index)
    return read(dice, place, dice.choice(place.scene.textures), index)


def fold(value):
    return f"sum = sum * 31 + {value};"


def branches(dice, place, index):
    """Arms that the tool, or every compiler, leaves out. Mostly they read what the function reads anyway."""
    plain = [each for each in place.scene.textures if place.sees(each) and not each.has_namesake]
    if not plain and not dice.is_indirect:
        return simple(dice, place, index)
    texture = dice.choice(place.scene.textures if dice.is_indirect else plain)
    seen, unseen = (fold(read(dice, place, texture, f"{index} + {shift}")) for shift in (1, 2))
    if dice.is_indirect and dice.chance(0.5):
        unseen = fold(term(dice, place, index))
    return dice.pick(
        [f"#ifdef {dice.switch}", unseen, "#else", seen, "#endif"],
        [f"#if !defined({dice.switch})", seen, "#else", unseen, "#endif"],
        ["#if __CUDA_ARCH__ >= 350", seen, "#else", unseen, "#endif"],
        [seen, "#if 0", unseen, "#endif"],
    )


def closure(dice, place, index):
    capture = dice.pick("", "=", "&", "sum")
    function = f"[{capture}](unsigned j) {{ return {term(dice, place, 'j')}{' + sum' if capture else ''}; }}"
    if dice.chance(0.5):
        return [fold(f"{function}({index})")]
    return ["{", f"  auto inner = {function};", "  " + fold(f"inner({index}) + inner(3)"), "}"]


def shadow(dice, place, index):
    """A local variable with the name of a texture."""
    name = dice.choice(place.scene.textures).name
    if name == index:
        return []
    return ["{", f"  unsigned {name} = {index} * 3;", "  " + fold(term(dice, place.hiding(name), name)), "}"]


def using(dice, place, index):
    texture = dice.choice(place.scene.textures)
    if not texture.scope or texture.has_namesake or texture.name in place.hidden:
        return simple(dice, place, index)
    scope = "::".join(texture.scope)
    statement = dice.pick(f"using {scope}::{texture.name};", f"using namespace {scope};")
    inside = replace(place, used=(texture,))
    return ["{", f"  {statement}", "  " + fold(read(dice, inside, texture, index)), "}"]


def loop(dice, place, index):
    return ["for (unsigned k = 0; k < 2; ++k)", "  " + fold(term(dice, place, f"{index} + k"))]


def simple(dice, place, index):
    return [fold(term(dice, place, index))]


def statements(dice, place, index):
    """Lines that leave a value in `sum`."""
    kinds = [simple] * 6 + [closure, shadow, using, loop] + [branches] * (not place.is_macro)
    lines = [f"unsigned sum = {dice.randint(1, 999)};"]
    for _ in dice.some(1, 2):
        lines += dice.choice(kinds)(dice, place, index)
    return lines


def body(dice, place, index):
    """Lines that return a value."""
    if dice.chance(0.4):
        return [f"return {term(dice, place, index)};"]
    return [*statements(dice, place, index), "return sum;"]
