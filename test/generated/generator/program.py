"""Puts a program together and spreads it over files."""

import re
from collections import Counter
from dataclasses import dataclass

from . import functions, kernels, textures
from .dice import Dice
from .fetches import add_readers
from .host import host_function
from .scopes import Scene, block, namespaces
from .style import encode, guard

SUPPORT = '#include "support.h"'


@dataclass
class Program:
    seed: int
    files: dict  # Bytes by relative path.
    units: list  # The paths to compile.
    is_rdc: bool  # Whether it needs -rdc=true.
    macros: list  # To define when it is built. The tool is not told.


def needs_rdc(seed):
    return seed % 8 == 7


class Builder:
    def __init__(self, seed):
        self.dice = Dice(seed)
        self.is_rdc = needs_rdc(seed)
        self.files = {}
        self.foreign = []  # Textures that only an earlier unit sees.

    def header(self, path, lines):
        self.files[path] = guard(self.dice, "\n".join(lines))
        return f'#include "{path}"'

    def textures(self, scene, count):
        lines = []
        for _ in count:
            new, declarations = textures.declare(self.dice, scene, self.foreign)
            lines += declarations
            scene.textures += new
            for texture in new:
                add_readers(self.dice, scene, texture, lines)
        return lines

    def functions(self, scene, count, in_header):
        pairs = [functions.add_function(self.dice, scene, in_header) for _ in count]
        return [text for text, _ in pairs], [later for _, later in pairs if later]

    def common_header(self, scene):
        """Returns the line that includes it, and the definitions that one unit must hold."""
        dice, lines, definitions = self.dice, [SUPPORT], []
        if self.is_rdc:
            texture, declarations, definition = textures.declare_shared(dice, scene)
            lines += declarations
            scene.textures.append(texture)
            add_readers(dice, scene, texture, lines)
            prototype, later = functions.add_function(dice, scene, True, functions.external)
            lines.append(prototype)
            definitions = [definition, later]
        else:
            lines += self.textures(scene, dice.some(1, 2))
        if dice.chance(0.5):
            self.header("include/textures.h", lines)
            lines = ['#include "textures.h"']
        early, late = self.functions(scene, dice.some(0, 2), True)
        # To GCC, `#pragma once` makes headers with the same bytes one, even those of two programs in a batch.
        early = early or [f"// Program {dice.number} has no common functions."]
        return self.header("include/common.cuh", lines + early + late), definitions

    def unit(self, scene, index, entry, exported):
        """The lines of one unit. A kernel that it leaves for the entry point to launch is added to exported."""
        dice = self.dice
        lines = self.textures(scene, dice.some(0, 2) if scene.textures else dice.some(1, 3))
        early, late = self.functions(scene, dice.some(1, 4), False)
        if dice.chance(0.15):
            self.files[f"helpers{index}.inc"] = "\n".join(early)
            early = [f'#include "helpers{index}.inc"']
        lines += early + self.textures(scene, range(dice.chance(0.2)))
        own = []
        for _ in dice.some(1, 2):
            kernel, text, later = kernels.add_kernel(dice, scene)
            own.append(kernel)
            lines.append(text)
            late += [later] * bool(later)
        if dice.chance(0.2):
            kernel, prototype, definition = kernels.add_exported_kernel(dice, scene)
            own.append(kernel)
            lines.insert(0, self.header(f"kernels{index}.h", [prototype]))
            lines.append(definition)
            if dice.is_indirect:
                exported.append((kernel, lines[0]))
        return [*lines, "", host_function(dice, scene, own, entry), *late]

    def drop_unused_macros(self):
        """The tool must assume that something it cannot see expands them, which often costs the parameter route."""
        words = Counter(re.findall(r"\w+", " ".join(self.files.values())))
        for path, text in self.files.items():
            self.files[path] = re.sub(
                r"(?m)^#define (\w+)(?:.*\\\n)*.*\n?", lambda match: match[0] * (words[match[1]] > 1), text
            )

    def build(self):
        dice = self.dice
        count = 2 if self.is_rdc else dice.pick(1, 1, 1, 1, 1, 2, 2, 3)
        common = Scene(namespaces(dice))
        opening, definitions = self.common_header(common) if count > 1 or dice.chance(0.3) else (SUPPORT, [])
        units, entries, exported = {}, [], []
        for index in range(count):
            entries.append(dice.name("run"))
            scene = common.copy()
            units[f"unit{index}.cu"] = [opening, *definitions, *self.unit(scene, index, entries[-1], exported)]
            if not self.is_rdc:
                self.foreign = scene.textures[len(common.textures) :][:1]
            definitions = []

        entry = dice.name("entry")
        steps = [f"{name}();" for name in entries]
        steps += [f'{kernel.name}<<<1, 4>>>(results("from outside"), 1);' for kernel, _ in exported]
        units["unit0.cu"] += [
            *(include for _, include in exported),
            *(f"void {name}();" for name in entries[1:]),
            block(f"static void {entry}()", steps),
            f"static Registration {dice.name('registration')}({dice.number}, {entry});",
        ]
        self.files.update({path: "\n".join(lines) for path, lines in units.items()})
        if not dice.is_indirect:
            self.drop_unused_macros()
        files = {path: encode(dice, text) for path, text in self.files.items()}
        return Program(dice.number, files, list(units), self.is_rdc, [dice.switch] * dice.chance(0.35))


def generate(seed):
    return Builder(seed).build()
