#!/usr/bin/env python3
"""Prints docs/flags.md from flags.def."""

import re
from pathlib import Path

INTRODUCTION = """# Flags

<!-- Written by build-aux/update-manual, from engine/protocol/flags.def. -->

jvmscope takes `java`'s flags: `-XX:+Name` and `-XX:-Name` switch one, and `-XX:Name=VALUE` sets one.
A number may end in `k`, `m`, `g` or `t`. The last of two wins, and none needs unlocking.

| A flag | What happens |
|---|---|
| on this page | It is honoured. If the chosen collector has no use for it, one line says so. |
| marked *always* | It has that value here. Asking for another gets one line with the reason. |
| any other of JDK 8, 17, 21 or 25 | It is accepted, with one line that says it has no effect. |
| an agent, or one under [Refused](#refused) | The run is refused, naming it. |
| misspelt | The run is refused, with the nearest name. |

`jvmscope run -XX:+PrintFlagsFinal -version` prints the values that a run would have.
[The log](heap.md#the-log) describes `-Xlog`."""

HEADING = "| Flag | Default | Meaning |\n|---|---|---|"


def spelling(kind: str, name: str) -> str:
    return f"`-XX:±{name}`" if kind == "bool" else f"`-XX:{name}=`"


def value(text: str) -> str:
    return {"true": "on", "false": "off", "max": "no limit"}.get(text, text)


def row(macro: str, words: list[str]) -> tuple[str, str, str]:
    if macro == "SHORT":
        settings = " ".join(f"-XX:{setting}" for setting in words[1].split())
        return f"`{words[0]}`".replace("*", "N"), "", f"`{settings}`".replace("*", "N")
    if macro == "RENAMED":
        return spelling("", words[0]), "", f"the name of `{words[1]}` before Java 8"
    if macro == "REFUSED":
        return spelling(*words[:2]), "", words[2]
    if macro == "FIXED":
        return spelling(*words[:2]), f"*always* {value(words[2])}", words[3]
    bounds = words[3].replace("..max", " or more").replace("..", " to ")
    return spelling(*words[:2]), value(words[2]), words[4] + (f" ({bounds})" if bounds else "")


def main() -> None:
    print(INTRODUCTION)
    title = ""
    table = (Path(__file__).parent / "flags.def").read_text()
    for macro, arguments in re.findall(r"^([A-Z]+)\((.*)\)$", table, re.MULTILINE):
        found = re.findall(r'"((?:[^"\\]|\\.)*)"|\b(\w+)', arguments)
        words = [quoted.replace('\\"', '"') or bare for quoted, bare in found]
        if macro == "SECTION":
            title = f"\n## {words[0]}\n\n{HEADING}\n"
        elif macro != "FORMERLY":
            print(title + "| " + " | ".join(row(macro, words)) + " |")
            title = ""


if __name__ == "__main__":
    main()
