"""Migrates and builds a legacy program, or runs it and compares its output with what CUDA 11.8 printed."""

import argparse
import difflib
import shlex
import subprocess
import sys
from pathlib import Path

from machine import SKIPPED, has_gpu
from scratch import new_tree


def build(options):
    """The program is migrated once, with the first line of its `configurations`, and built for each line."""
    new_tree(options.folder, options.program)
    listed = options.folder / "configurations"
    configurations = [shlex.split(line) for line in listed.read_text().splitlines()] if listed.exists() else [[]]
    common = [f"-I{options.program.parent}", "-arch=sm_75"]
    migrate = [options.tool, "-i", f"--route={options.route}", options.folder, "--", *common, *configurations[0]]
    subprocess.run(migrate, check=True)
    sources = sorted([*options.folder.glob("*.cu"), *options.folder.glob("*.cpp")])
    for index, flags in enumerate(configurations):
        output = options.folder / f"program.{index}"
        subprocess.run([options.nvcc, "-w", *common, *flags, *sources, "-o", output], check=True)
    return 0


def run(options):
    if not has_gpu():
        print("no GPU")
        return SKIPPED
    differences, recordings = [], sorted(options.folder.glob("expected.*.txt"))
    assert recordings, "there is no expected output"
    for expected in recordings:
        program = options.folder / f"program{Path(expected.stem).suffix}"
        actual = subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
        differences += difflib.unified_diff(expected.read_text().splitlines(True), actual.splitlines(True))
    sys.stdout.writelines(differences)
    return 1 if differences else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["build", "run"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("program", type=Path, nargs="?")
    parser.add_argument("--tool")
    parser.add_argument("--nvcc")
    parser.add_argument("--route", default="auto")
    options = parser.parse_args()
    return build(options) if options.action == "build" else run(options)


if __name__ == "__main__":
    sys.exit(main())
