"""Puts a program together and spreads it over files."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from . import functions, kernels, library, textures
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
    steps: list  # The folders that are given to the tool, one in each run.


def needs_rdc(seed):
    return seed % 8 == 7


def steps_for(seed):
    """Most programs are migrated whole. Some are a library of headers and its user, who may have textures too."""
    return {8: ["lib"], 9: ["lib"], 10: ["lib", "app"], 11: ["lib", "app"]}.get(seed % 16, ["."])


class Builder:
    def __init__(self, seed):
        self.dice = Dice(seed)
        self.is_rdc = needs_rdc(seed)
        self.steps = steps_for(seed)
        self.files = {}
        self.folder = ""  # Where new files go.
        self.macros = []
        self.units = {}  # Lines by path.
        self.entries = []  # The host functions to call, in order.
        self.exported = []  # Kernels for the entry point to launch, each with the path of its prototype.
        self.foreign = []  # Textures that only an earlier unit sees.

    def header(self, path, lines):
        self.files[self.folder + path] = guard(self.dice, "\n".join(lines))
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

    def unit(self, scene, opening, visible=()):
        """Adds a unit that begins with the lines of opening. It launches its own kernels and those in visible."""
        dice, index = self.dice, len(self.units)
        self.entries.append(dice.name("run"))
        lines = self.textures(scene, dice.some(0, 2) if scene.textures else dice.some(1, 3))
        early, late = self.functions(scene, dice.some(1, 4), False)
        if dice.chance(0.15):
            self.files[f"{self.folder}helpers{index}.inc"] = "\n".join(early)
            early = [f'#include "helpers{index}.inc"']
        lines += early + self.textures(scene, range(dice.chance(0.2)))
        own = list(visible)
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
                self.exported.append((kernel, f"{self.folder}kernels{index}.h"))
        host = host_function(dice, scene, own, self.entries[-1])
        self.units[f"{self.folder}unit{index}.cu"] = [*opening, *lines, "", host, *late]

    def drop_unused_macros(self):
        """The tool must assume that something it cannot see expands them, which often costs the parameter route."""
        words = Counter(re.findall(r"\w+", " ".join(self.files.values())))
        for path, text in self.files.items():
            self.files[path] = re.sub(
                r"(?m)^#define (\w+)(?:.*\\\n)*.*\n?", lambda match: match[0] * (words[match[1]] > 1), text
            )

    def whole_program(self):
        """Returns the unit that is to hold the entry point."""
        dice = self.dice
        count = 2 if self.is_rdc else dice.pick(1, 1, 1, 1, 1, 2, 2, 3)
        common = Scene(namespaces(dice))
        opening, definitions = self.common_header(common) if count > 1 or dice.chance(0.3) else (SUPPORT, [])
        for _ in range(count):
            scene = common.copy()
            self.unit(scene, [opening, *definitions])
            if not self.is_rdc:
                self.foreign = scene.textures[len(common.textures) :][:1]
            definitions = []
        return "unit0.cu"

    def base_header(self, scene):
        """Returns the line that includes it. In some libraries every texture depends on the user's macro."""
        dice, lines = self.dice, [SUPPORT]
        if dice.chance(0.65):
            lines += self.textures(scene, dice.some(1, 2))
            early, late = self.functions(scene, dice.some(1, 3), True)
            lines += early + late
        if not scene.textures or dice.chance(0.4):
            macro, attach = library.add_optional_texture(dice, scene, lines)
            self.macros.append(macro)
            self.entries.append(attach)
        return self.header("base.h", lines)

    def api_header(self, scene, include):
        """Returns its kernel."""
        dice = self.dice
        lines = [dice.pick(include, f"#include <p{dice.number}/lib/base.h>")]
        self.entries.append(dice.name("run"))
        if scene.textures:
            lines.append(library.add_caller(dice, scene))
            early, late = self.functions(scene, dice.some(0, 1), True)
            kernel, text, later = kernels.add_kernel(dice, scene)
            lines += [*early, text, host_function(dice, scene, [kernel], self.entries[-1]), *late, later]
        else:
            kernel = library.add_plain_kernel(dice, scene, self.entries[-1], lines)
        self.header("api.h", lines)
        return kernel

    def library_and_user(self):
        """lib/base.h has the textures, and lib/api.h their callers. No unit in lib/ includes api.h.

        Returns the user's unit, which is to hold the entry point.
        """
        dice, self.folder = self.dice, "lib/"
        scene = Scene(namespaces(dice))
        include = self.base_header(scene)
        if scene.textures and dice.chance(0.4):
            # The optional texture is bound only in the user's unit, so this one must not read its own copy.
            self.unit(replace(scene.copy(), functions=scene.functions[: -1 if self.macros else None]), [include])
        kernel = self.api_header(scene, include)

        self.folder, opening = "app/", ['#include "../lib/api.h"']
        if "app" not in self.steps:
            self.units["app/user.cu"] = opening
        else:
            # The user either calls only what reads the library's textures, or names those too.
            seen = scene if dice.chance(0.4) else Scene(scene.namespaces, functions=scene.functions)
            self.unit(seen, opening, [kernel] * dice.chance(0.5))
        return list(self.units)[-1]

    def build(self):
        dice = self.dice
        main = self.whole_program() if self.steps == ["."] else self.library_and_user()
        entry = dice.name("entry")
        calls = [f"{name}();" for name in self.entries]
        calls += [f'{kernel.name}<<<1, 4>>>(results("from outside"), 1);' for kernel, _ in self.exported]
        self.units[main] += [
            *(f'#include "{"../" * main.count("/")}{path}"' for _, path in self.exported),
            *(f"void {name}();" for name in self.entries),
            block(f"static void {entry}()", calls),
            f"static Registration {dice.name('registration')}({dice.number}, {entry});",
        ]
        self.files.update({path: "\n".join(lines) for path, lines in self.units.items()})
        if not dice.is_indirect:
            self.drop_unused_macros()
        files = {path: encode(dice, text) for path, text in self.files.items()}
        macros = self.macros + [dice.switch] * dice.chance(0.35)
        return Program(dice.number, files, list(self.units), self.is_rdc, macros, self.steps)


def generate(seed):
    return Builder(seed).build()
