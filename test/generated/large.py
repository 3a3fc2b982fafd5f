#!/usr/bin/env python3
"""Compares many generated programs on a GPU: built by CUDA 11.8 as they are, and migrated on each route.

`reference` needs CUDA 11.8. It makes a folder of binaries, which serve for as long as the generator stays the same.
`migrate` needs the tool. It adds the migrated sources to that folder, which can then be taken elsewhere.
`run` needs that folder, the scripts of test/, a GPU and a current nvcc. It compiles the migrated programs itself.
"""

import argparse
import difflib
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

from generator import Program, generate
from toolchain import (
    ROUTES,
    RUNTIME,
    Failure,
    batches,
    check_edits,
    compile_together,
    execute,
    migrate,
    rdc_flags,
    write,
)

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from machine import SKIPPED, has_gpu


def link(nvcc, programs, folder, name, main_object, output):
    objects = compile_together(nvcc, programs, folder, name)
    execute([*nvcc, *rdc_flags(programs), main_object, *objects, "-Xlinker", "-s", "-o", output], folder)


def compile_main(nvcc, folder):
    execute([*nvcc, "-c", RUNTIME / "main.cu", "-o", "main.o"], folder)
    return Path(folder, "main.o")


def attempt(work, *arguments):
    """Returns whether it went well, and prints why not."""
    try:
        work(*arguments)
    except Failure as failure:
        print(failure, flush=True)
        return False
    return True


def digest(programs):
    return hashlib.sha256(repr([program.files for program in programs]).encode()).hexdigest()


def reference(options):
    programs = [generate(seed) for seed in range(options.first, options.first + options.count)]
    groups = batches(programs)
    # Without PTX the binaries are smaller, and cannot be compiled anew by a later driver.
    nvcc = [options.nvcc11, f"-gencode=arch={options.arch.replace('sm_', 'compute_')},code={options.arch}"]
    options.folder.mkdir(parents=True)

    def build_batch(name, scratch, main_object):
        write(groups[name], scratch / name)
        link(nvcc, groups[name], scratch / name, name, main_object, options.folder / f"{name}.legacy")

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        main_object = compile_main(nvcc, scratch)
        jobs = [pool.submit(attempt, build_batch, name, Path(scratch), main_object) for name in groups]
        is_good = [job.result() for job in jobs]

    listing = {name: [asdict(replace(each, files={})) for each in group] for name, group in groups.items()}
    digests = {name: digest(group) for name, group in groups.items()}
    (options.folder / "programs.json").write_text(
        json.dumps({"arch": options.arch, "batches": listing, "digests": digests})
    )
    return 0 if all(is_good) else 1


def read_listing(options):
    """Returns programs.json, and the chosen batches with their programs, which have no files."""
    listing = json.loads((options.folder / "programs.json").read_text())
    if unknown := set(options.batch) - set(listing["batches"]):
        raise Failure(f"there is no {min(unknown)} in {options.folder}")
    names = options.batch or listing["batches"]
    return listing, {name: [Program(**fields) for fields in listing["batches"][name]] for name in names}


def migrate_all(options):
    listing, groups = read_listing(options)
    groups = {name: [generate(program.seed) for program in group] for name, group in groups.items()}
    if any(digest(group) != listing["digests"][name] for name, group in groups.items()):
        raise Failure("the generator has changed since the references were built")
    routes = {route: [] for route in options.route or ROUTES}

    def migrate_batch(name, route):
        folder = options.folder / route / name
        shutil.rmtree(folder, ignore_errors=True)
        write(groups[name], folder)
        routes[route].extend(migrate(options.tool, route, groups[name], folder))
        check_edits(groups[name], folder)

    with ThreadPoolExecutor(options.jobs) as pool:
        jobs = [pool.submit(attempt, migrate_batch, name, route) for route in routes for name in groups]
        is_good = [job.result() for job in jobs]
    for route, taken in routes.items():
        print(f"--route={route}: textures by route: {dict(Counter(taken))}")
    print(f"{sum(is_good)} of {len(is_good)} batches are migrated well")
    return 0 if all(is_good) else 1


def outputs(binary, programs):
    """What each program prints. One that fails does not keep the rest from running."""
    printed, seeds = {}, [program.seed for program in programs]
    while seeds:
        done = subprocess.run([binary, *map(str, seeds)], capture_output=True, text=True, timeout=300)
        parts = re.split(r"(?m)^== (\d+)\n", done.stdout)
        printed.update(zip(map(int, parts[1::2]), parts[2::2], strict=True))
        if done.returncode != 0:
            last = int(parts[-2]) if len(parts) > 1 else seeds[0]
            printed[last] = f"{parts[-1]}{done.stderr}failed with status {done.returncode}\n"
        seeds = [seed for seed in seeds if seed not in printed]
    return printed


def migrated_outputs(nvcc, programs, folder, main_object):
    """A batch that does not compile is halved until the programs at fault are found."""
    name = f"from{programs[0].seed}"
    try:
        link(nvcc, programs, folder, name, main_object, name)
    except Failure as failure:
        if len(programs) == 1:
            return {programs[0].seed: "".join(f"{failure}\n".splitlines(True)[:12])}
        halves = programs[: len(programs) // 2], programs[len(programs) // 2 :]
        first, second = (migrated_outputs(nvcc, half, folder, main_object) for half in halves)
        return first | second
    return outputs(folder / name, programs)


def run(options):
    if not has_gpu():
        print("no GPU")
        return SKIPPED
    listing, groups = read_listing(options)
    routes = options.route or ROUTES
    for folder in (options.folder / route / name for route in routes for name in groups):
        if not folder.exists():
            raise Failure(f"{folder} is missing; `migrate` makes it")
    nvcc = [options.nvcc, f"-arch={listing['arch']}"]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        main_object = compile_main(nvcc, scratch)
        jobs = {}
        for route in routes:
            folder = shutil.copytree(options.folder / route, Path(scratch, route))
            jobs[route] = [
                pool.submit(migrated_outputs, nvcc, groups[name], folder / name, main_object) for name in groups
            ]
        jobs["legacy"] = [pool.submit(outputs, options.folder / f"{name}.legacy", groups[name]) for name in groups]
        printed = {side: {seed: text for job in jobs[side] for seed, text in job.result().items()} for side in jobs}

    expected = printed["legacy"]
    # Two builds that fail alike prove nothing.
    invalid = [seed for seed, text in expected.items() if re.search(r"failed|cudaError", text)]
    for seed in invalid:
        print(f"seed {seed} fails under CUDA 11.8:\n{expected[seed]}")
    wrong = {route: [seed for seed in expected if printed[route][seed] != expected[seed]] for route in routes}
    for route in routes:
        for seed in wrong[route]:
            sides = expected[seed].splitlines(True), printed[route][seed].splitlines(True)
            sys.stdout.writelines(difflib.unified_diff(*sides, f"seed {seed}, CUDA 11.8", f"--route={route}", n=1))
    launches = sum(len(re.findall(r"(?m):( \w{8}){4}$", text)) for text in expected.values())
    print(f"CUDA 11.8: {len(expected) - len(invalid)} of {len(expected)} programs run well, with {launches} launches")
    for route in routes:
        print(f"--route={route}: {len(expected) - len(wrong[route])} of {len(expected)} programs print the same")
    return 1 if invalid or any(wrong.values()) else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    actions = parser.add_subparsers(required=True)
    builder, migrator, runner = map(actions.add_parser, ["reference", "migrate", "run"])
    for each, action in (builder, reference), (migrator, migrate_all), (runner, run):
        each.add_argument("folder", type=lambda text: Path(text).resolve())
        each.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
        each.set_defaults(action=action)
    for each in migrator, runner:
        each.add_argument("--route", action="append", choices=ROUTES, help="only this route")
        each.add_argument("--batch", action="append", default=[], help="only this batch, such as batch0")
    builder.add_argument("--nvcc11", required=True, help="the nvcc of CUDA 11.8")
    builder.add_argument("--arch", default="sm_90", help="of the GPU that will run the programs")
    builder.add_argument("--first", type=int, default=0, help="the first seed")
    builder.add_argument("--count", type=int, default=1000)
    migrator.add_argument("--tool", type=Path, required=True)
    runner.add_argument("--nvcc", default="nvcc")
    options = parser.parse_args()
    return options.action(options)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(str(failure))
