#!/usr/bin/python3 -B
"""Folders are layers: each includes only those before it in the table of docs/architecture.md."""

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


def documented_layers():
    manual = (TOP / "docs/architecture.md").read_text()
    table = manual.split("\n## Folders\n")[1].split("\n## ")[0]
    first_cells = re.findall(r"^\| (`.+?) \|", table, re.MULTILINE)
    return [Path(folder) for cell in first_cells for folder in re.findall(r"`(.+?)`", cell)]


LAYERS = documented_layers()


def layer_of(file):
    """A file at the top of engine, ui or app is above that part's folders, unless listed."""
    if len(file.parts) == 2 and file not in LAYERS:
        return max(i for i, layer in enumerate(LAYERS) if layer.parent == file.parent) + 0.5
    return next((LAYERS.index(folder) for folder in (file, *file.parents) if folder in LAYERS), None)


def mismatches():
    folders = {Path(*file.parts[:2]) for file, _ in includes() if len(file.parts) > 2}
    return sorted([f"{folder} is not in the table" for folder in folders - set(LAYERS)] +
                  [f"{folder} does not exist" for folder in LAYERS if not (TOP / folder).exists()])


def upward_includes():
    return [f"{file} includes {header}" for file, header in includes()
            if None not in (layer_of(file), layer_of(header)) and layer_of(header) > layer_of(file)]


def uses_of_the_session():
    return [f"{file} includes {header}" for file, header in includes()
            if file.parts[0] == "engine" and not file.is_relative_to("engine/session")
            and header.is_relative_to("engine/session")]


def trespasses():
    return [f"{file} includes {header}" for file, header in includes()
            if (file.parts[0] != "engine" or file.is_relative_to("engine/session"))
            and header.parts[0] == "engine"
            and not str(header).startswith(PUBLIC_ENGINE)]


findings = {
    "the table lists every folder": mismatches(),
    "includes follow the table's order": upward_includes(),
    "the virtual machine does not know the session": uses_of_the_session(),
    "no cycle of folders": cycle(lambda path: path.parent),
    "no cycle of headers": cycle(lambda path: path),
    "front ends use only the engine's public face": trespasses(),
}
print(f"1..{len(findings)}")
for number, (name, faults) in enumerate(findings.items(), 1):
    print(f"{'not ok' if faults else 'ok'} {number} {name}")
    for fault in faults:
        print(fault, file=sys.stderr)
