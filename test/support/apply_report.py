"""Copies a tree, and applies the fixes of a JSON or SARIF report to the copy: apply_report.py REPORT TREE COPY."""

import json
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote


def edits_of(report):
    for finding in report.get("findings", []):
        for edit in finding["fix"]:
            yield edit["file"], edit["offset"], edit["length"], edit["text"]
    for result in (result for run in report.get("runs", []) for result in run["results"]):
        for change in (change for fix in result.get("fixes", []) for change in fix["artifactChanges"]):
            for edit in change["replacements"]:
                region, name = edit["deletedRegion"], unquote(change["artifactLocation"]["uri"])
                yield name, region["byteOffset"], region["byteLength"], edit["insertedContent"]["text"]


report, tree, copy = map(Path, sys.argv[1:])
shutil.copytree(tree, copy)
for name, offset, length, text in sorted(edits_of(json.loads(report.read_text())), reverse=True):
    old = (copy / name).read_bytes()
    (copy / name).write_bytes(old[:offset] + text.encode() + old[offset + length :])
