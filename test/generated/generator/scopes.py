"""Namespaces, and how a name is spelled from a given place."""

from dataclasses import dataclass, field, replace


@dataclass
class Scene:
    """What is declared at some point of a translation unit."""

    namespaces: list
    textures: list = field(default_factory=list)
    functions: list = field(default_factory=list)
    macros: dict = field(default_factory=dict)  # Names by parameters and text.

    def copy(self):
        return Scene(self.namespaces, list(self.textures), list(self.functions), dict(self.macros))

    def macro(self, dice, stem, parameters, text, lines):
        """The name of a macro: mostly one that already serves others, else a new one that is added to lines."""
        if (parameters, text) not in self.macros or dice.chance(0.2):
            self.macros[parameters, text] = dice.name(stem)
            lines.append(define(f"{self.macros[parameters, text]}({parameters})", text))
        return self.macros[parameters, text]


@dataclass(frozen=True)
class Place:
    scene: Scene
    scope: tuple = ()
    hidden: frozenset = frozenset()  # Names that a local variable or a parameter has taken.
    used: tuple = ()  # What using-declarations and -directives have made visible.
    is_macro: bool = False  # No directive can stand here.

    def hiding(self, name):
        return replace(self, hidden=self.hidden | {name}, used=())

    def sees(self, entity):
        """Whether the bare name means entity here."""
        scope = self.scope if entity.has_namesake else self.scope[: len(entity.scope)]
        return scope == entity.scope and entity.name not in self.hidden

    def spell(self, dice, entity):
        if (self.sees(entity) or entity in self.used) and dice.chance(0.93):
            return entity.name
        root = "::" if not entity.scope or dice.chance(0.15) else ""
        return root + "::".join([*entity.scope, entity.name])


def namespaces(dice):
    """The scopes that a program's declarations choose from; the global one is the likeliest."""
    if dice.chance(0.4):
        return [()]
    outer, other = dice.name("gpu", "sim"), dice.name("image", "util")
    return [(), (), (outer,), (outer, dice.name("detail")), (other,)]


def enclose(dice, scope, text, unnamed=False):
    for name in reversed([*scope, ""] if unnamed else scope):
        opening = f"namespace {name}".rstrip()
        is_short = "\n" not in text and "//" not in text and not text.startswith("#") and dice.chance(0.5)
        text = f"{opening} {{ {text} }}" if is_short else f"{opening} {{\n{text}\n}}"
    return text


def indent(lines):
    return "\n".join(line if line.startswith("#") else f"  {line}" for line in "\n".join(lines).split("\n"))


def block(head, lines):
    return f"{head} {{\n{indent(lines)}\n}}"


def define(head, text):
    return f"#define {head} " + text.replace("\n", " \\\n")
