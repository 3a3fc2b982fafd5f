#!/usr/bin/env python3
"""Wraps one statement at a time in an #ifdef, and requires the same edit from the tool or a more cautious one."""

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

TEST = Path(__file__).resolve().parent.parent
sys.path += [str(TEST / "support"), str(TEST / "generated")]

# ruff: noqa: E402 - the path comes first.
from caution import Outcome, Violation, judge
from generator import generate
from lit_input import files_of, migrations_of, unpack
from statements import statements, unwrap, wrap
from toolchain import RUNTIME, rdc_flags

SOURCES = (".cu", ".cuh", ".cpp", ".c", ".h", ".inc")
SAMPLE = {"lit": 150, "generated": 80}


@dataclass
class Subject:
    name: str
    files: dict  # Bytes by relative path.
    arguments: list  # The tool's, with the path.
    flags: list  # The compiler's.


@dataclass
class Variant:
    file: str
    begin: int
    end: int
    line: int
    text: str


def lit_subjects(options):
    for test in sorted(TEST.glob("lit/*/*.cu")):
        # Without the wrapper's lines between them, NOLINT comments cover other code.
        if b"NOLINT" not in test.read_bytes():
            for first in migrations_of(test)[:1]:
                kept = [flag for flag in first.tool_flags if flag.startswith(("--route", "--config", "--exclude"))]
                yield Subject(str(test.relative_to(TEST / "lit")), files_of(test), [*kept, first.path], first.flags)


def generated_subjects(options):
    for program in map(generate, range(options.programs)):
        files = {f"p{program.seed}/{name}": content for name, content in program.files.items()}
        path = f"p{program.seed}/{program.steps[0] if len(program.steps) == 1 else '.'}"
        yield Subject(f"seed{program.seed}", files, [path], [f"-I{RUNTIME}", "-arch=sm_75", *rdc_flags([program])])


def variants_of(subject):
    for name, content in subject.files.items():
        text = content.decode("latin-1")
        for begin, end in statements(text) if name.endswith(SOURCES) else []:
            yield Variant(name, begin, end, text.count("\n", 0, begin) + 1, text[begin:end])


def choose(subjects, options):
    """The variants by subject. They are drawn by a hash of their text, so a new test hardly changes the sample."""

    def lot(pair):
        subject, variant = pair
        return hashlib.sha256(f"{options.seed} {subject.name} {variant.file} {variant.text}".encode()).digest()

    pairs = [(subject, variant) for subject in subjects for variant in variants_of(subject)]
    chosen = pairs if options.all else sorted(pairs, key=lot)[: options.sample or SAMPLE[options.subjects]]
    print(f"{len(chosen)} of {len(pairs)} statements", flush=True)
    groups = {}
    for subject, variant in chosen:
        groups.setdefault(subject.name, (subject, []))[1].append(variant)
    return [groups[name] for name in sorted(groups)]


def command_for(tool, subject, *more):
    """Repairs are off: they mend mistakes, and have no order of caution."""
    arguments = [each for each in subject.arguments if not (more and each.startswith("--route"))]
    return [str(tool), "-j1", "--shim=installed", "--repair=none", *more, *arguments, "--", *subject.flags]


def migrate(command, files, folder):
    unpack(files, folder)
    done = subprocess.run([command[0], "-i", "--format=json", *command[1:]], cwd=folder, capture_output=True)
    if done.returncode not in (0, 1):
        raise Violation(f"exit {done.returncode}\n{done.stderr.decode(errors='replace')}")
    texts = {name: unwrap((folder / name).read_bytes().decode("latin-1")) for name in files}
    return Outcome(done.returncode, json.loads(done.stdout), texts)


def check(options, subject, variants):
    """Returns the verdicts. A variant that fails is left in a folder, as it was given to the tool."""
    folder, command = options.folder / subject.name, command_for(options.tool, subject)
    slot_command = command_for(options.tool, subject, "--route=slot")
    plain = migrate(command, subject.files, folder / "plain")
    with_slots = cache(lambda: migrate(slot_command, subject.files, folder / "slots"))
    verdicts = []
    for variant in variants:
        text = wrap(subject.files[variant.file].decode("latin-1"), variant.begin, variant.end)
        files = subject.files | {variant.file: text.encode("latin-1")}
        try:
            verdicts.append(judge(plain, migrate(command, files, folder / "wrapped"), with_slots))
        except Violation as violation:
            verdicts.append("WRONG")
            kept = folder / f"wrong{verdicts.count('WRONG')}"
            unpack(files, kept)
            place = f"{subject.name}: {variant.file}:{variant.line}: {variant.text.splitlines()[0][:100]}"
            print(f"\n{place}\n{violation}\ncd {shlex.quote(str(kept))} && {shlex.join(command)}", flush=True)
    return verdicts


def main():
    sources = {"lit": lit_subjects, "generated": generated_subjects}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subjects", choices=sources)
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), help="for the programs; emptied first")
    parser.add_argument("--tool", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--all", action="store_true", help="every statement, not a sample")
    parser.add_argument("--sample", type=int, help="how many statements")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--only", default="*", help="a pattern for the subjects, such as 'slot/*' or seed3")
    parser.add_argument("--programs", type=int, default=16, help="how many are generated")
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    shutil.rmtree(options.folder, ignore_errors=True)
    subjects = [each for each in sources[options.subjects](options) if fnmatch(each.name, options.only)]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda group: check(options, *group), choose(subjects, options))
        verdicts = Counter(verdict for result in results for verdict in result)
    print("\n" + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    # A tool that refused every #ifdef would keep the order too.
    return 1 if verdicts["WRONG"] or not verdicts["same"] else 0


if __name__ == "__main__":
    sys.exit(main())
