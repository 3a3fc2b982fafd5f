#!/usr/bin/env python3
"""Migrates a few generated programs and checks all that needs no GPU and no old toolkit."""

import argparse
import shutil
import sys
from collections import Counter
from pathlib import Path

from generator import generate
from toolchain import ROUTES, Failure, batches, check_edits, compile_together, migrate, write

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from scratch import snapshot


def check(options, programs, folder):
    """Returns the route of each texture."""
    write(programs, folder)
    routes = migrate(options.tool, options.route, programs, folder)
    check_edits(programs, folder)
    migrated = snapshot(folder)
    if migrate(options.tool, options.route, programs, folder) or snapshot(folder) != migrated:
        raise Failure(f"in {folder}: a second run finds textures or changes files")
    compile_together([options.nvcc], programs, folder, "all")
    return routes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the programs; emptied first")
    parser.add_argument("--tool", type=Path, required=True)
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--route", choices=ROUTES, default="auto")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=8)
    parser.add_argument("--seeds", type=int, nargs="+", help="in place of --first and --count")
    options = parser.parse_args()

    shutil.rmtree(options.folder, ignore_errors=True)
    programs = [generate(seed) for seed in options.seeds or range(options.first, options.first + options.count)]
    routes = Counter()
    for name, batch in batches(programs).items():
        routes.update(check(options, batch, options.folder / name))
    print(f"{len(programs)} programs; textures by route: {dict(routes)}")
    if bool(routes["parameter"]) != (options.route == "auto"):
        raise Failure(f"--route={options.route} does not choose the routes that it should")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
