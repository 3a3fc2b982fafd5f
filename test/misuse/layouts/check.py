"""Checks that no repair level changes the generated programs, or that they print the same on a GPU after each."""

import argparse
import subprocess
import sys
from pathlib import Path

from programs import unit

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "support"))
from machine import SKIPPED, has_gpu
from scratch import new_tree

LEVELS = ["none", "safe", "all"]

# A real mistake in the same unit. Unless it is repaired, the tool has not looked at the unit in full.
CONTROL = """
void control(int w, int h) {
  float *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, w * sizeof(float), h);
  cudaMemset2D(rows, pitch, 0, %s, h);
}
"""


def repaired(tool: str, folder: Path, text: str, level: str) -> Path:
    new_tree(folder)
    source = folder / "main.cu"
    source.write_text(text + CONTROL % "w")
    subprocess.run([tool, "-i", f"--repair={level}", folder], check=True, capture_output=True)
    return source


def check_edits(tool: str, folder: Path, text: str) -> int:
    failures = 0
    for level in LEVELS[1:]:
        result = repaired(tool, folder / level, text, level).read_text()
        expected = text + CONTROL % ("w * sizeof(float)" if level == "all" else "w")
        for number, (wanted, got) in enumerate(zip(expected.splitlines(), result.splitlines(), strict=True), 1):
            if wanted != got:
                print(f"--repair={level}, line {number}:\n- {wanted}\n+ {got}")
                failures += 1
    return 1 if failures else 0


def check_output(tool: str, nvcc: str, folder: Path, text: str) -> int:
    if not has_gpu():
        print("no GPU")
        return SKIPPED
    printed = set()
    for level in LEVELS:
        source = repaired(tool, folder / level, text, level)
        subprocess.run([nvcc, "-w", "-arch=sm_75", source, "-o", source.with_suffix("")], check=True)
        run = subprocess.run([source.with_suffix("")], stdout=subprocess.PIPE, text=True)
        if run.returncode != 0:
            print(f"--repair={level}:\n{run.stdout}")
            return 1
        printed.add(run.stdout)
    return 0 if len(printed) == 1 else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["edits", "output"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tool", default="tex-modernize")
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=300)
    options = parser.parse_args()
    text = unit(range(options.first, options.first + options.count))
    if options.what == "edits":
        return check_edits(options.tool, options.folder, text)
    return check_output(options.tool, options.nvcc, options.folder, text)


if __name__ == "__main__":
    sys.exit(main())
