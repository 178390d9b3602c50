#!/usr/bin/python3 -B
"""Folders are floors: no chain of includes leads from one back to itself."""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
PUBLIC_ENGINE = ("engine/classfile", "engine/protocol", "engine/session")


def includes():
    for part in ("engine", "ui", "app"):
        for file in sorted((TOP / part).rglob("*.[ch]")):
            for header in re.findall(r'^#include "(.+/.+)"', file.read_text(), re.MULTILINE):
                yield file.relative_to(TOP), Path(header)


def cycle(node_of):
    reasons = defaultdict(dict)
    for file, header in includes():
        if node_of(file) != node_of(header):
            reasons[node_of(file)][node_of(header)] = f"{file} includes {header}"
    try:
        graphlib.TopologicalSorter(reasons).prepare()
    except graphlib.CycleError as error:
        nodes = error.args[1]
        return [reasons[above][below] for below, above in zip(nodes, nodes[1:])]
    return []


def trespasses():
    return [f"{file} includes {header}" for file, header in includes()
            if file.parts[0] != "engine" and header.parts[0] == "engine"
            and not str(header).startswith(PUBLIC_ENGINE)]


findings = {
    "no cycle of folders": cycle(lambda path: path.parent),
    "no cycle of headers": cycle(lambda path: path),
    "front ends use only the engine's public face": trespasses(),
}
print(f"1..{len(findings)}")
for number, (name, faults) in enumerate(findings.items(), 1):
    print(f"{'not ok' if faults else 'ok'} {number} {name}")
    for fault in faults:
        print(fault, file=sys.stderr)
