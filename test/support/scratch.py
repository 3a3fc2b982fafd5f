"""Scratch trees for the tool to work on."""

import shutil


def new_tree(folder, source=None):
    """Makes folder anew: empty, or as a copy of source.

    The tool reads the whole repository around the paths that it is given. An empty .git makes the folder a repository
    of its own, so that a test in the build folder sees neither this project nor other tests.
    """
    shutil.rmtree(folder, ignore_errors=True)
    if source:
        shutil.copytree(source, folder)
    (folder / ".git").mkdir(parents=True)


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}
