"""Runs tex-modernize over a lit test, checks what holds for every migration, and prints the result for FileCheck.

    migrate.py TEST FOLDER [--exit N] [--unchanged] [--partial] [--nvcc FLAGS]... [--program UNITS]... [--no-compile]
               [--undefined NAME]... [--invalid-input] [--layout] [--path P] [tool flags] [-- compile flags]

The test becomes FOLDER/main.cu, or several files if it has `//--- name` lines. Its RUN and CHECK lines are blanked.
Printed are the tool's messages, then each file under a line `=== name`. Checked are:
  - the exit status; with a status other than 0, or --unchanged, that no byte changed (unless --partial is given);
  - that nvcc compiles and links the result, once with no extra flags and once for each --nvcc. The units at the top of
    FOLDER are one program, unless each --program lists the units of one, and any flags that only nvcc gets. No
    symbol may be left undefined but the functions that --undefined names;
  - that a second run changes nothing.
--invalid-input tells valid_input.py that CUDA 11.8 is meant to reject the test as it is written.
Unless --layout is given, a .clang-format switches the layout off, so that a CHECK line can match a whole statement.
"""

import subprocess
import sys
from pathlib import Path

from lit_input import build, files_of, parse_options, programs_of, unpack
from scratch import snapshot


def main():
    test, folder = map(Path, sys.argv[1:3])
    options = parse_options(sys.argv[3:])

    files = files_of(test)
    unpack(files, folder)
    if not options.layout:
        (folder / ".clang-format").write_text("DisableFormat: true\n")
    before = snapshot(folder)
    command = ["tex-modernize", "-i", *options.tool_flags, options.path, "--", *options.flags]
    first = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    after = snapshot(folder)
    assert first.returncode == options.exit, f"exit {first.returncode}\n{first.stdout.decode(errors='replace')}"
    if options.unchanged or (options.exit != 0 and not options.partial):
        assert after == before, "files were changed"

    if options.exit == 0 and not options.no_compile:
        build("nvcc", options, programs_of(options, files), folder)
    second = subprocess.run(command, cwd=folder, capture_output=True)
    assert second.returncode in (0, options.exit), f"second run: {second.stderr.decode(errors='replace')}"
    assert snapshot(folder) == after, "a second run changed files"

    sys.stdout.buffer.write(first.stdout)
    for name, content in after.items():
        if name.name != ".clang-format" and not content.startswith(b"// texmod "):  # A copy of the shim.
            sys.stdout.buffer.write(f"=== {name}\n".encode() + content)


if __name__ == "__main__":
    main()
