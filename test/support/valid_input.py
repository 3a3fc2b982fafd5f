"""Checks that CUDA 11.8 builds the input of a lit test, or rejects it if the test says --invalid-input.

The input is built as its result is. Where the result is not built, as after a refusal, each unit is only compiled.
"""

import argparse
import sys
from pathlib import Path

from lit_input import BuildError, build, files_of, migrations_of, programs_of, units_among, unpack
from machine import SKIPPED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nvcc11", default="")
    arguments = parser.parse_args()
    if not arguments.nvcc11:
        print("TEXMOD_NVCC11 is not set")
        return SKIPPED

    files, checked = files_of(arguments.test), []
    unpack(files, arguments.folder)
    for options in migrations_of(arguments.test):
        link = options.exit == 0 and not options.no_compile
        programs = programs_of(options, files) if link else [[unit] for unit in units_among(files)]
        if not programs or (key := (programs, options.flags, options.nvcc)) in checked:
            continue
        checked.append(key)
        try:
            build(arguments.nvcc11, options, programs, arguments.folder, link)
        except BuildError as error:
            if not options.invalid_input:
                return f"{error}CUDA 11.8 rejects the input. If it is meant to, give %migrate --invalid-input."
        else:
            if options.invalid_input:
                return "CUDA 11.8 accepts the input, though the test says --invalid-input."
    if not checked:
        print("the test names no unit to build")
        return SKIPPED
    return 0


if __name__ == "__main__":
    sys.exit(main())
