"""Checks that each row of Reasons.def has a case, and that the tool gives that reason for it.

The .cu files in this folder hold the cases. One starts with a line

    //=== identifier [case options] [tool options] [-- compile flags]

and is the file main.cu, or several files if it has `//--- name` lines. `// <--` ends the one line at which the reason
must be reported. A reason for a route is that of the texture called `tex`. The case options are:

    --ends=typed|slot|refusal   what a step down comes to; the group of any other reason tells its effect
    --path=PATH                 what the tool is given, in place of the whole tree
    --tidy                      only the clang-tidy module gives this reason
    --utf-16=FILE               save this file as UTF-16
    --built-with=FLAG           a flag that nvcc needs and the tool is not given
    --invalid-input             CUDA 11.8 is meant to reject the case
    --from-cuda=MAJOR           an older toolkit does not give this reason
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from machine import SKIPPED
from scratch import snapshot

HERE = Path(__file__).resolve().parent
TABLE = HERE.parents[1] / "rewriter" / "model" / "Reasons.def"
MARK = "// <--"
EFFECTS = {
    "Typed": "typed",
    "Slot": "slot",
    "Waiting": "waiting",
    "StepDown": None,
    "Refusal": "refusal",
    "Review": "review",
    "NotChecked": "note",
}


class Failure(Exception):
    pass


class Skip(Exception):
    pass


@dataclass(frozen=True)
class Row:
    group: str
    message: str


@dataclass(frozen=True)
class Case:
    source: Path
    line: int
    identifier: str
    options: argparse.Namespace
    tool_options: list[str]
    flags: list[str]
    files: dict[str, str]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}: {self.identifier}"

    def marks(self) -> list[str]:
        """The marked lines, as file:line."""
        return [
            f"{name}:{number}"
            for name, text in self.files.items()
            for number, line in enumerate(text.splitlines(), 1)
            if line.endswith(MARK)
        ]

    def units(self) -> list[str]:
        return [name for name in self.files if Path(name).suffix in (".cu", ".cpp", ".c")]

    def write(self, tree: Path) -> None:
        (tree / ".git").mkdir()  # The tool reads the whole repository around a path.
        for name, text in self.files.items():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_text(text, "utf-16" if name == self.options.utf_16 else "utf-8")


def read_rows() -> dict[str, Row]:
    parts = re.split(r"(?m)^EFFECT\((\w+),", TABLE.read_text())
    return {
        identifier: Row(group, message.replace('\\"', '"'))
        for group, text in zip(parts[1::2], parts[2::2], strict=True)
        for identifier, message in re.findall(r'(?m)^REASON\(\w+,\s*"([^"]+)",\s*"((?:[^"\\]|\\.)*)"', text)
    }


def read_cases(source: Path) -> list[Case]:
    parser = argparse.ArgumentParser(prog=source.name, allow_abbrev=False)
    parser.add_argument("--ends", choices=["typed", "slot", "refusal"])
    parser.add_argument("--path", default=".")
    parser.add_argument("--tidy", action="store_true")
    parser.add_argument("--utf-16")
    parser.add_argument("--built-with", action="append", default=[])
    parser.add_argument("--invalid-input", action="store_true")
    parser.add_argument("--from-cuda", type=int, default=0)
    text, cases = source.read_text(), []
    for section in re.finditer(r"(?ms)^//=== ([^\n]+)\n(.*?)(?=^//=== |\Z)", text):
        heading, _, flags = section[1].partition(" -- ")
        identifier, *words = shlex.split(heading)
        options, tool_options = parser.parse_known_args(words)
        parts = re.split(r"(?m)^//--- (.+)\n", section[2])
        files = dict(zip(parts[1::2], parts[2::2], strict=True)) or {"main.cu": section[2]}
        line = text.count("\n", 0, section.start()) + 1
        cases.append(Case(source, line, identifier, options, tool_options, shlex.split(flags), files))
    return cases


def mismatches(rows: dict[str, Row], cases: list[Case], whole: bool) -> list[str]:
    """Where the cases do not fit the table. If whole, they must cover it too."""
    covered = {case.identifier for case in cases} if whole else set(rows)
    found = [f"{TABLE.name}: {identifier} has no case" for identifier in rows if identifier not in covered]
    if len(rows) != len(re.findall(r"(?m)^\s*REASON\(", TABLE.read_text())):
        found.append(f"{TABLE.name}: a row cannot be read, or two have one identifier")
    for case in cases:
        if case.identifier not in rows:
            found.append(f"{case} has no row")
        elif bool(case.options.ends) == bool(EFFECTS[rows[case.identifier].group]):
            found.append(f"{case} must have --ends if, and only if, it is a step down")
        if len(case.marks()) != 1:
            found.append(f"{case} must have one line that ends in `{MARK}`")
    return found


def run(command: list[str], tree: Path) -> tuple[subprocess.CompletedProcess[str], str]:
    """Also returns a transcript."""
    done = subprocess.run(command, cwd=tree, capture_output=True, text=True, errors="replace")
    return done, f"$ {shlex.join(command)}\n{done.stdout}{done.stderr}"


def require(holds: object, what: str, transcript: str) -> None:
    if not holds:
        raise Failure(f"expected {what}\n{transcript}")


def check_with_tool(case: Case, tree: Path, effect: str, tool: str) -> None:
    before, (mark,) = snapshot(tree), case.marks()
    # The JSON report has no place for the reason of a route, nor does it tell a handle from an object; --explain does.
    command = [tool, "-i", "-j1", "--format=json", "--explain=tex", *case.tool_options, case.options.path]
    done, transcript = run([*command, "--", *case.flags], tree)
    is_refused = effect == "refusal"
    require(done.returncode == is_refused, f"exit status {int(is_refused)}, not {done.returncode}", transcript)
    require((snapshot(tree) == before) == is_refused, "no change" if is_refused else "a change", transcript)
    report = json.loads(done.stdout)
    routes = {(each["name"], each["route"], each.get("reason")) for each in report["textures"]}
    require(all((route == "left") == is_refused for _, route, _ in routes), "one fate for all textures", transcript)

    if effect == "waiting":
        waits = {each["name"] for each in report["textures"] if each.get("waits")}
        require("tex" in waits, "a waiting slot for 'tex'", transcript)
    if level := {"refusal": "error", "review": "warning", "waiting": "warning", "note": "note"}.get(effect):
        given = {(f"{f.get('file')}:{f.get('line')}", f["level"], f.get("reason")) for f in report["findings"]}
        require((mark, level, case.identifier) in given, f"the reason at {mark}, with the level '{level}'", transcript)
        return
    route, words = ("slot", "slot") if effect == "slot" else ("parameter", "typed handle")
    require(("tex", route, case.identifier) in routes, f"the reason for 'tex', with the route '{route}'", transcript)
    require(re.search(f"note: 'tex' .*{words}", done.stderr), f"a {words}", transcript)
    reason = rf"(?m)^{re.escape(mark)}:\d+: note: the reason: .* \[{case.identifier}\]$"
    require(re.search(reason, done.stderr), f"the reason at {mark}", transcript)


def check_with_tidy(case: Case, tree: Path, row: Row, arguments: argparse.Namespace) -> None:
    """clang-tidy prints no identifiers, so the reason is known by its message."""
    llvm = Path(arguments.llvm)
    # clang-tidy reads the toolkit through Clang's own CUDA headers, and an older Clang cannot read a newer toolkit.
    if run([str(llvm / "clang++"), "-xcuda", "--cuda-host-only", "-fsyntax-only", os.devnull], tree)[0].returncode:
        raise Skip("this Clang cannot read the toolkit")
    command = ["env", f"LD_PRELOAD={arguments.preload}", str(llvm / "clang-tidy"), "--quiet", "--fix"]
    command += ["--load", arguments.module, "--config={Checks: '-*,texmod-*'}", *case.tool_options, "main.cu"]
    done, transcript = run([*command, "--", *case.flags], tree)
    require(done.returncode == 0, f"exit status 0, not {done.returncode}", transcript)
    (mark,), message = case.marks(), ".+".join(map(re.escape, re.split(r"\{\w+\}", row.message)))
    note = rf"(?m)(^|/){re.escape(mark)}:\d+: note: 'tex' goes through a slot, because {message}"
    require(re.search(note, done.stdout), f"the reason at {mark}", transcript)
    require("tex_slot" in (tree / "main.cu").read_text(), "a read of the slot in main.cu", transcript)


def compile_error(case: Case, tree: Path, nvcc: list[str]) -> str:
    """The transcript of the first unit that nvcc rejects; empty if there is none."""
    for unit in (name for name in case.units() if Path(name).is_relative_to(case.options.path)):
        done, transcript = run([*nvcc, "-w", *case.flags, *case.options.built_with, "-c", unit, "-o", "unit.o"], tree)
        if done.returncode != 0:
            return transcript
    return ""


def check_reason(case: Case, tree: Path, rows: dict[str, Row], arguments: argparse.Namespace) -> None:
    if arguments.cuda_major < case.options.from_cuda:
        raise Skip(f"it needs CUDA {case.options.from_cuda}")
    row = rows[case.identifier]
    effect = EFFECTS[row.group] or case.options.ends
    if case.options.tidy:
        check_with_tidy(case, tree, row, arguments)
    else:
        check_with_tool(case, tree, effect, arguments.tool)
    if arguments.nvcc and effect != "refusal" and not case.options.invalid_input:
        error = compile_error(case, tree, [arguments.nvcc, f"-I{HERE.parents[1] / 'runtime-shim'}"])
        require(not error, "a result that compiles", error)


def check_input(case: Case, tree: Path, nvcc11: str) -> None:
    if not nvcc11:
        raise Skip("TEXMOD_NVCC11 is not set")
    error = compile_error(case, tree, [nvcc11])
    if case.options.invalid_input:
        require(error, "that CUDA 11.8 rejects the case, as --invalid-input says", "")
    else:
        require(not error, "that CUDA 11.8 accepts the case; if it is not meant to, give --invalid-input", error)


def check_all(cases: list[Case], check: Callable[[Case, Path], None]) -> int:
    failed = skipped = 0
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            tree = Path(folder).resolve()
            case.write(tree)
            try:
                check(case, tree)
            except Failure as failure:
                print(f"FAILED {case}: {failure}", flush=True)
                failed += 1
            except Skip as cause:
                print(f"skipped {case}: {cause}")
                skipped += 1
    print(f"{len(cases) - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else SKIPPED if skipped else 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("only", nargs="*", help="identifiers, or names of files of cases; by default all")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--tool", type=os.path.abspath, help="run the cases through this tex-modernize")
    mode.add_argument("--nvcc11", help="check instead that this nvcc of CUDA 11.8 compiles them; skipped if empty")
    parser.add_argument("--nvcc", help="with --tool, compile each migrated case with this nvcc")
    parser.add_argument("--cuda-major", type=int, default=13, help="with --tool, the version of the toolkit")
    parser.add_argument("--module", type=os.path.abspath, help="with --tool, the clang-tidy module")
    parser.add_argument("--llvm", type=os.path.abspath, help="with --tool, the folder of clang-tidy and clang++")
    parser.add_argument("--preload", default="", help="the sanitizer runtime that the module needs")
    arguments = parser.parse_args()
    if arguments.tool and not (arguments.module and arguments.llvm):
        parser.error("--tool needs --module and --llvm")
    return arguments


def main() -> int | str:
    arguments = parse_arguments()
    rows, cases = read_rows(), [case for source in sorted(HERE.glob("*.cu")) for case in read_cases(source)]
    if arguments.only:
        if unknown := set(arguments.only) - {name for case in cases for name in (case.identifier, case.source.name)}:
            return f"no case for {', '.join(sorted(unknown))}"
        cases = [case for case in cases if {case.identifier, case.source.name} & set(arguments.only)]
    if problems := mismatches(rows, cases, whole=not arguments.only):
        return "\n".join(problems)
    if arguments.tool:
        return check_all(cases, partial(check_reason, rows=rows, arguments=arguments))
    if arguments.nvcc11 is not None:
        return check_all(cases, partial(check_input, nvcc11=arguments.nvcc11))
    print(f"{len(rows)} rows have {len(cases)} cases")
    return 0


if __name__ == "__main__":
    sys.exit(main())
