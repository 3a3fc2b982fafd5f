"""Finds the statements and declarations of a source file, and wraps one in an #ifdef.

The finder reads tokens, not syntax. It may take two statements for one, which does no harm: with the switch defined,
wrapped text is the same program wherever the directives stand.
"""

import re
from dataclasses import dataclass, field

SWITCH = "SOME_SWITCH"
TOKEN = re.compile(
    r"""(?P<directive> (?:^|(?<=\A\xef\xbb\xbf)) [ \t]* \# (?: /\*.*?\*/ | \\\r?\n | [^\r\n] )* )
      | (?P<comment> //[^\r\n]* | /\*.*?\*/ | \A\xef\xbb\xbf )
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | \w+ | \S""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass
class Node:
    """A token, a directive, or a pair of brackets with what they hold."""

    text: str
    begin: int
    end: int
    children: list = field(default_factory=list)

    @property
    def is_directive(self):
        return self.text.startswith("#")


def tree_of(text):
    stack = [Node("", 0, len(text))]
    for token in TOKEN.finditer(text):
        if len(stack) > 1 and token[0] == CLOSERS[stack[-1].text]:
            stack.pop().end = token.end()
        elif not token["comment"]:
            stack[-1].children.append(Node(token[0].strip(), *token.span()))
            if token[0] in CLOSERS:
                stack.append(stack[-1].children[-1])
    return stack[0]


def ends(item, following):
    """Whether the last node of item is the last of its statement."""
    words = [node.text for node in item]
    if following in ("else", "catch") or (words[0] == "do" and "while" not in words):
        return False
    if words[-1] == "{":
        has_declarators = words[0] in ("struct", "class", "union", "enum", "typedef") and "(" not in words
        return not has_declarators and following not in (";", ",", "(", ".")
    return words[-1] == ";"


def can_be_wrapped(text):
    """Whether its only directives are whole conditionals, and pragmas."""
    depth = 0
    for word in (re.match(r"\s*#\s*(\w*)", token[0])[1] for token in TOKEN.finditer(text) if token["directive"]):
        if word.startswith("if"):
            depth += 1
        elif word != "pragma" and (depth == 0 or not word.startswith(("el", "endif"))):
            return False
        depth -= word == "endif"
    return depth == 0


def spans_in(block, text):
    item = []
    for node, following in zip(block.children, [*block.children[1:], Node("", 0, 0)], strict=False):
        # Not into parentheses, which may hold the arguments of a macro.
        if node.text == "{":
            yield from spans_in(node, text)
        # A pragma belongs to the statement after it.
        if item or not node.is_directive or re.match(r"#\s*pragma\s+(omp|unroll)", node.text):
            item.append(node)
        if item and ends(item, following.text):
            if item[0].text != ";" and can_be_wrapped(text[item[0].begin : node.end]):
                yield item[0].begin, node.end
            item = []


def statements(text):
    """The offsets at which each statement or declaration begins and ends, nested ones included."""
    return sorted(spans_in(tree_of(text), text))


def wrap(text, begin, end):
    newline = "\r\n" if "\r\n" in text else "\n"
    parts = [text[:begin], f"#ifdef {SWITCH}", text[begin:end], f"#endif // {SWITCH}", text[end:]]
    return newline.join(parts)


def unwrap(text):
    return re.sub(rf"\r?\n#(ifdef|endif //) {SWITCH}\r?\n", "", text)
