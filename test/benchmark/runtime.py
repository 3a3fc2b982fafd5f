"""Compares a legacy program built with CUDA 11.8 against its migrations.

`build` needs both toolkits and the tool, and `run` needs only a GPU.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = HERE / "legacy" / "launches.cu"
SHIM = HERE.parent.parent / "runtime-shim"
ROUTES = {"parameter": "auto", "launch": "launch", "slot": "slot"}

# The most that a route may take, as a multiple of CUDA 11.8's time.
TARGETS = {
    "parameter": {"two-buffers": 0.70, "new-buffers": 1.15, "arrays": 1.15, "threads": 1.5, "blur": 1.02},
    "launch": {"two-buffers": 0.85, "step": 1.1, "threads": 1.5, "blur": 1.02},
    "slot": {},
}
MOST_MICROSECONDS_OVER_BARE = 0.2
SHORTEST = 0.01  # Microseconds; a ratio to less than this says nothing.


def build(options: argparse.Namespace) -> bool:
    flags = ["-O2", "-w", "-lpthread", f"-arch={options.arch}"]
    subprocess.run([options.nvcc11, *flags, PROGRAM, "-o", options.folder / "legacy"], check=True)
    for name, route in ROUTES.items():
        source = shutil.copy(PROGRAM, options.folder / f"{name}.cu")
        subprocess.run([options.tool, "-i", f"--route={route}", "--shim=installed", source], check=True)
        subprocess.run([options.nvcc, *flags, f"-I{SHIM}", source, "-o", options.folder / name], check=True)
    return True


def verdict(holds: bool) -> str:
    return "holds" if holds else "MISSED"


def run(options: argparse.Namespace) -> bool:
    samples: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in ["legacy", *ROUTES]}
    for _ in range(options.repeats):
        for name, cases in samples.items():
            output = subprocess.run([options.folder.resolve() / name], check=True, stdout=subprocess.PIPE, text=True)
            for case, microseconds in map(str.split, output.stdout.splitlines()):
                cases[case].append(float(microseconds))

    results = []
    print(f"{'median, us':12}{'CUDA 11.8':>10}" + "".join(f"{name:>18}" for name in ROUTES))
    for case in samples["legacy"]:
        legacy = statistics.median(samples["legacy"][case])
        times = {name: statistics.median(samples[name][case]) for name in ROUTES}
        row = f"{case:12}{legacy:10.2f}"
        for time in times.values():
            row += f"{time:10.2f} ({time / legacy:.2f}x)" if legacy >= SHORTEST else f"{time:10.3f}{'':8}"
        for name, time in times.items():
            if most := TARGETS[name].get(case):
                results.append(time / legacy <= most)
                row += f"  {name} at most {most:.2f}x: {verdict(results[-1])}"
        print(row)
    pairs = zip(samples["parameter"]["launch"], samples["parameter"]["bare"], strict=True)
    extra = statistics.median(launch - bare for launch, bare in pairs)
    results.append(extra <= MOST_MICROSECONDS_OVER_BARE)
    print(f"launch over bare: {extra:+.2f} us, at most {MOST_MICROSECONDS_OVER_BARE}: {verdict(results[-1])}")
    return all(results)


def main() -> int:
    steps = {"build": build, "run": run}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="+", choices=steps)
    parser.add_argument("--folder", type=Path, default=Path("build/benchmark"))
    parser.add_argument("--tool", default="build/bin/tex-modernize")
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--nvcc11", help="the nvcc of CUDA 11.8, for `build`")
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    if "build" in options.steps and not options.nvcc11:
        parser.error("build needs --nvcc11")
    (options.folder / ".git").mkdir(parents=True, exist_ok=True)  # The tool reads no further than this.
    held = [steps[step](options) for step in options.steps]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
