# ruff: noqa: F821 - lit provides `config` and `lit_config`.
import os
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
    [str(build / "bin"), str(nvcc.parent), lit_config.params["llvm"], os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
config.substitutions += [
    ("%migrate", f"{sys.executable} {source.parent / 'support' / 'migrate.py'} %s %t"),
    ("%python", sys.executable),
    ("%project", str(source.parent.parent)),
    ("%build", str(build)),
]
