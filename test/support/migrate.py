"""Runs tex-modernize over a lit test, checks what holds for every migration, and prints the result for FileCheck.

    migrate.py [--exit N] [--unchanged] [--partial] [--nvcc FLAGS]... [--no-compile] [--path P]
               TEST FOLDER [tool flags] [-- compile flags]

The test becomes FOLDER/main.cu, or several files if it has `//--- name` lines. Its RUN and CHECK lines are blanked.
Printed are the tool's messages, then each file under a line `=== name`. Checked are:
  - the exit status; with a status other than 0, or --unchanged, that no byte changed (unless --partial is given);
  - that nvcc compiles each unit at the top of FOLDER, once with no extra flags and once for each --nvcc;
  - that a second run changes nothing.
"""

import argparse
import re
import shlex
import subprocess
import sys
from pathlib import Path

from scratch import new_tree


def unpack(test, folder):
    new_tree(folder)
    text = re.sub(rb"(?m)// (RUN|REQUIRES|[A-Z]*CHECK[A-Z0-9-]*(\{LITERAL\})?):[^\r\n]*", b"", test.read_bytes())
    parts = re.split(rb"(?m)^//--- (.+)\n", text)
    files = zip(parts[1::2], parts[2::2], strict=True) if len(parts) > 1 else [(b"main.cu", text)]
    for name, content in files:
        path = folder / name.decode()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--exit", type=int, default=0)
    parser.add_argument("--unchanged", action="store_true")
    parser.add_argument("--partial", action="store_true")
    parser.add_argument("--no-compile", action="store_true")
    parser.add_argument("--nvcc", action="append", default=[""])
    parser.add_argument("--path", default=".")
    parser.add_argument("test", type=Path)
    parser.add_argument("folder", type=Path)
    dashes = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options, tool_flags = parser.parse_known_args(sys.argv[1:dashes])
    flags = sys.argv[dashes + 1 :]

    unpack(options.test, options.folder)
    before = snapshot(options.folder)
    command = ["tex-modernize", "-i", *tool_flags, options.path, "--", *flags]
    first = subprocess.run(command, cwd=options.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    after = snapshot(options.folder)
    assert first.returncode == options.exit, f"exit {first.returncode}\n{first.stdout.decode(errors='replace')}"
    if options.unchanged or (options.exit != 0 and not options.partial):
        assert after == before, "files were changed"

    if options.exit == 0 and not options.no_compile:
        for unit in (name for name in after if name.suffix in (".cu", ".cpp") and len(name.parts) == 1):
            for extra in options.nvcc:
                compile_unit = ["nvcc", "-w", "-c", "-o", "/dev/null", *flags, *shlex.split(extra), unit]
                subprocess.run(compile_unit, cwd=options.folder, check=True)
    second = subprocess.run(command, cwd=options.folder, capture_output=True)
    assert second.returncode in (0, options.exit), f"second run: {second.stderr.decode(errors='replace')}"
    assert snapshot(options.folder) == after, "a second run changed files"

    sys.stdout.buffer.write(first.stdout)
    for name, content in after.items():
        if "texmod" not in name.parts:
            sys.stdout.buffer.write(f"=== {name}\n".encode() + content)


if __name__ == "__main__":
    main()
