"""Fails if a shared library exports a function of the shim, other than those that hold process-wide data."""

import subprocess
import sys

SHARED = {"texmod::detail::contexts1()", "texmod::detail::registry1()"}


def main(nm: str, library: str) -> int:
    listing = subprocess.run([nm, "-DC", "--defined-only", library], check=True, stdout=subprocess.PIPE, text=True)
    symbols = [line.split(maxsplit=2) for line in listing.stdout.splitlines()]
    exported = {name for _, kind, name in symbols if kind in "TW" and "texmod::" in name}
    for name in sorted(exported ^ SHARED):
        print("exported:" if name in exported else "not exported:", name)
    return 0 if exported == SHARED else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
