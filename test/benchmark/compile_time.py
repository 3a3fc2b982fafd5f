"""Times what the shim adds to compiling a small unit, and exits 1 if that is over the target.

Run it on a machine that is otherwise idle.
"""

import argparse
import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

TEST = Path(__file__).resolve().parent.parent
MOST_RATIO = 1.30

Command = list[str | Path]

KERNEL = """
__global__ void copy(cudaTextureObject_t line, float *out) { out[threadIdx.x] = tex1Dfetch<float>(line, threadIdx.x); }
"""
WITH_SHIM = f"""#include <texmod/texmod.h>
static texmod::Texture<float> line;{KERNEL}
void run(float *data, float *out) {{
  texmod::bindTexture(0, line, data, 512);
  copy<<<1, 128>>>(line.object(), out);
  texmod::unbindTexture(line);
}}
"""
BY_HAND = f"""{KERNEL}
void run(float *data, float *out) {{
  cudaResourceDesc resource = {{cudaResourceTypeLinear}};
  resource.res.linear = {{data, cudaCreateChannelDesc<float>(), 512}};
  cudaTextureDesc sampler = {{}};
  cudaTextureObject_t line;
  cudaCreateTextureObject(&line, &resource, &sampler, 0);
  copy<<<1, 128>>>(line, out);
  cudaDestroyTextureObject(line);
}}
"""


def processor_seconds(command: Command) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ratio(without: Command, with_shim: Command, repeats: int) -> float:
    return statistics.median(processor_seconds(with_shim) / processor_seconds(without) for _ in range(repeats))


def conformance_units(tool: str, work: Path) -> dict[str, tuple[Command, Command]]:
    """The arguments for each unit that includes the shim once it is migrated, before and after."""
    old = TEST / "conformance"
    new = shutil.copytree(old, work / "conformance")
    units: dict[str, tuple[Command, Command]] = {}
    for program in sorted(filter(Path.is_dir, new.iterdir())):
        listed = program / "configurations"
        flags = [f"-I{old}", *(shlex.split(listed.read_text().splitlines()[0]) if listed.exists() else [])]
        subprocess.run([tool, "-i", "--shim=installed", program, "--", *flags], check=True, capture_output=True)
        for unit in sorted(program.glob("*.cu")):
            name = unit.relative_to(new)
            if b"<texmod/texmod.h>" in unit.read_bytes():
                units[str(name)] = [*flags, old / name], [*flags, unit]
    return units


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="build/bin/tex-modernize")
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--nvcc11", required=True)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("flags", nargs="*", help="more flags for nvcc, after --")
    options = parser.parse_args()
    common = ["-w", "-arch=sm_90", f"-I{TEST.parent / 'runtime-shim'}", "-c", "-o", os.devnull, *options.flags]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        ratios = []
        for name, (before, after) in conformance_units(options.tool, work).items():
            ratios.append(ratio([options.nvcc11, *common, *before], [options.nvcc11, *common, *after], options.repeats))
            print(f"{name:40}{ratios[-1]:.2f}x", flush=True)
        by_hand, with_shim = work / "by_hand.cu", work / "with_shim.cu"
        by_hand.write_text(BY_HAND)
        with_shim.write_text(WITH_SHIM)
        smallest = ratio([options.nvcc, *common, by_hand], [options.nvcc, *common, with_shim], 10 * options.repeats)
    results = {f"median of {len(ratios)} conformance units": statistics.median(ratios), "smallest unit": smallest}
    for label, value in results.items():
        print(f"{label:40}{value:.3f}x, at most {MOST_RATIO:.2f}x: {'holds' if value <= MOST_RATIO else 'MISSED'}")
    return int(max(results.values()) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
