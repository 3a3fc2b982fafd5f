# ruff: noqa: F821 - lit provides `config` and `lit_config`.
import os
import subprocess
import sys
from pathlib import Path

import lit.formats

source = Path(__file__).parent
build = Path(lit_config.params["build"]).resolve()
nvcc = Path(lit_config.params["nvcc"])

config.name = "tex-modernize"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "test" / "lit")
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), str(nvcc.parent), lit_config.params["llvm"], lit_config.params["helpers"], os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
Path(config.test_exec_root).mkdir(parents=True, exist_ok=True)
(Path(config.test_exec_root) / ".clang-tidy").write_text("Checks: '-*'\n")  # Hides the project's own.
preload = f"env LD_PRELOAD={lit_config.params['preload']} " if lit_config.params.get("preload") else ""
config.substitutions += [
    ("%migrate", f"{sys.executable} {source.parent / 'support' / 'migrate.py'} %s %t"),
    ("%tidy", f"{preload}clang-tidy --quiet --load {build / 'lib' / 'TexModernizeTidy.so'}"),
    ("%python", sys.executable),
    ("%project", str(source.parent.parent)),
    ("%build", str(build)),
    ("%cuda-include", lit_config.params["include"]),
]

# clang-tidy reads the toolkit through Clang's own CUDA headers, and an older Clang cannot read a newer toolkit.
empty_unit = [Path(lit_config.params["llvm"]) / "clang++", "-xcuda", "--cuda-host-only", "-fsyntax-only", os.devnull]
if subprocess.run(empty_unit, env=config.environment, capture_output=True).returncode == 0:
    config.available_features.add("tidy-reads-toolkit")
if int(lit_config.params["cuda"]) >= 13:
    config.available_features.add("cuda-13")
if lit_config.params["lacks_opengl"] == "0":
    config.available_features.add("opengl")
