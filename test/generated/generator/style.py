"""How a file's text becomes bytes: guards, indentation, line ends and encoding."""

import re


def guard(dice, text):
    if dice.chance(0.5):
        return f"#pragma once\n{text}"
    macro = dice.name("GUARD")
    return f"#ifndef {macro}\n#define {macro}\n{text}\n#endif // {macro}"


def encode(dice, text):
    encoding = dice.pick("utf-8", "utf-8", "utf-8", "latin-1", "utf-8-sig")
    if dice.chance(0.4):
        text = dice.pick("// Größe: texture<float> in a comment\n", "/* © nobody\n * cudaBindTexture( */\n\n") + text
    if dice.chance(0.3):
        text = re.sub(r"(?m)^(  )+", lambda match: "\t" * (len(match[0]) // 2), text)
    if dice.chance(0.15):
        text = re.sub(r"(?m);$", "; ", text)
    if dice.chance(0.9):
        text += "\n"
    if dice.chance(0.25):
        text = text.replace("\n", "\r\n")
    return text.encode(encoding)
