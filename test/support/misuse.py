"""Compares the misuse findings for a file with its `// expect: check-name` comments, or repairs, builds and runs it."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from machine import SKIPPED, has_gpu
from scratch import new_tree

MISUSE = "-*,texmod-bind-*,texmod-pitch-*,texmod-resource-*,texmod-sampler-*"


def copy(options):
    new_tree(options.folder)
    for header in options.source.parent.glob("*.h"):
        shutil.copy(header, options.folder)
    return Path(shutil.copy(options.source, options.folder / "main.cu"))


def expected(source):
    lines = enumerate(source.read_text().splitlines(), 1)
    return {(number, name) for number, line in lines for name in re.findall(r"// expect: (texmod-[a-z-]+)", line)}


def reported(options, source):
    result = subprocess.run([options.tool, "--check", f"--checks={MISUSE}", source], capture_output=True, text=True)
    found = re.findall(r"main\.cu:(\d+):\d+: warning: .*\[(texmod-[a-z-]+)\]", result.stderr)
    assert result.returncode == (1 if found else 0), result.stderr
    return {(int(number), name) for number, name in found}


def compare(when, wanted, found):
    for number, name in sorted(wanted ^ found):
        print(f"{when}, line {number}: {name} is {'missing' if (number, name) in wanted else 'not expected'}")
    return wanted == found


def findings(options):
    """A migration without repairs must not change what is found."""
    source = copy(options)
    before = compare("as written", expected(source), reported(options, source))
    subprocess.run([options.tool, "-i", "--repair=none", options.folder], check=True, capture_output=True)
    after = compare("once migrated", expected(source), reported(options, source))
    return 0 if before and after else 1


def build(options):
    source = copy(options)
    subprocess.run([options.tool, "-i", f"--repair={options.repair}", options.folder], check=True)
    subprocess.run([options.nvcc, "-w", "-arch=sm_75", source, "-o", options.folder / "program"], check=True)
    return 0 if compare("once repaired", set(), reported(options, source)) else 1


def unedited(options):
    """A correct program may draw a warning, but no repair."""
    source = copy(options)
    subprocess.run([options.tool, "-i", "--repair=all", f"--checks={MISUSE}", options.folder], check=True)
    return 0 if source.read_bytes() == options.source.read_bytes() else 1


def run(options):
    if not has_gpu():
        print("no GPU")
        return SKIPPED
    printed = subprocess.run([options.folder / "program"], check=True, stdout=subprocess.PIPE, text=True).stdout
    print(printed, end="")
    return 0 if printed == "ok\n" else 1


def main():
    actions = {"findings": findings, "build": build, "unedited": unedited, "run": run}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=actions)
    parser.add_argument("folder", type=Path)
    parser.add_argument("source", type=Path, nargs="?")
    parser.add_argument("--tool", default="tex-modernize")
    parser.add_argument("--nvcc")
    parser.add_argument("--repair", default="all")
    options = parser.parse_args()
    return actions[options.action](options)


if __name__ == "__main__":
    sys.exit(main())
