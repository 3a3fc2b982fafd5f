"""Times tex-modernize against nvcc, against itself on two cores, and on inputs ten times as large.

    tool.py --tool build/bin/tex-modernize --nvcc11 /path/to/cuda-11.8/bin/nvcc

Prints each ratio with its target, and exits 1 if one is missed. Run it on a machine that is otherwise idle.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CONFORMANCE = Path(__file__).resolve().parent.parent / "conformance"
REPEATS = 3


def measure(*command):
    """Wall seconds, peak megabytes and output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024, output


def program(textures=1, depth=1):
    lines = [f"texture<float> t{i};" for i in range(textures)]
    for i in range(textures):
        lines.append(f"__device__ float f{i}_0(int x) {{ return tex1Dfetch(t{i}, x); }}")
        lines += [f"__device__ float f{i}_{d}(int x) {{ return f{i}_{d - 1}(x + 1); }}" for d in range(1, depth)]
        lines.append(f"__global__ void k{i}(float *o) {{ *o = f{i}_{depth - 1}(0); }}")
        lines.append(f"void run{i}(float *o) {{ cudaBindTexture(0, t{i}, o); k{i}<<<1, 1>>>(o); }}")
    return "\n".join(lines) + "\n"


def tree(folder, sources):
    (folder / ".git").mkdir(parents=True)
    for index, text in enumerate(sources):
        (folder / f"unit{index}.cu").write_text(text)
    return folder


def ratios(tool, nvcc11, work):
    def migrate(folder, jobs=1):
        return min(measure(tool, f"-j{jobs}", folder) for _ in range(REPEATS))

    small = shutil.copytree(CONFORMANCE, work / "small")
    (small / ".git").mkdir()
    one, two = migrate(small), migrate(small, 2)
    assert one[2] == two[2], "-j2 gave another diff"
    compiling = 0
    for unit in small.glob("*/*.cu"):
        listed = unit.with_name("configurations")
        flags = listed.read_text().splitlines()[0].split() if listed.exists() else []
        compiling += measure(nvcc11, "-w", "-c", f"-I{small}", *flags, "-o", os.devnull, unit)[0]
    yield f"small units: {one[0]:.1f} s against nvcc's {compiling:.1f} s", one[0] / compiling, 0.33
    yield "-j2 against -j1", two[0] / one[0], 1 / 1.7
    yield "gigabytes at -j1", one[1] / 1024, 1

    alone = migrate(tree(work / "alone", [program()]))[0]
    unrelated = [f"#include <cstdio>\n__global__ void k{i}(int *o) {{ *o = {i}; }}\n" * 20 for i in range(4000)]
    yield "seconds for 4,000 unrelated files", migrate(tree(work / "crowd", [program(), *unrelated]))[0] - alone, 1

    shapes = {
        "units": lambda n: [program()] * (10 * n),
        "textures": lambda n: [program(textures=100 * n)],
        "call depth": lambda n: [program(depth=200 * n)],
    }
    for name, shape in shapes.items():
        base, tenfold = (migrate(tree(work / f"{name}{n}", shape(n)))[0] for n in (1, 10))
        yield f"ten times the {name}: {tenfold:.2f} s against {base:.2f} s", tenfold / base, 11


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tool", required=True)
    parser.add_argument("--nvcc11", required=True)
    options = parser.parse_args()
    missed = 0
    with tempfile.TemporaryDirectory() as work:
        for label, value, target in ratios(options.tool, options.nvcc11, Path(work)):
            missed += value > target
            print(f"{label:60} {value:6.2f}  target {target:.2f}{'  MISSED' if value > target else ''}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
