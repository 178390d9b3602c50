"""Bytecodes counted and recorded in a second, against the tools that watch HotSpot."""

import json
import re
from collections.abc import Iterator

from harness import BUILD, HERE, JAVA, JDK, JVMSCOPE, Figure, compile_java, output_of, race


def reported_rate(command: list[str]) -> float:
    result = output_of(command)
    return float(re.findall(r"steps/s (\d+)", result.stdout + result.stderr)[-1])


def measure() -> Iterator[Figure]:
    classes = compile_java("peers")
    agent = str(BUILD / "benchmark-classes" / "stepcount.so")
    output_of(["cc", "-O2", "-shared", "-fPIC", f"-I{JDK}/include", f"-I{JDK}/include/linux",
               str(HERE / "peers" / "stepcount.c"), "-o", agent])
    workloads = compile_java("workloads")
    recorded = [JVMSCOPE, "state", "--jdk", str(JDK), "--at", "end", "--seed", "1",
                "-cp", workloads, "Sorting", "40"]
    ours = json.loads(output_of(recorded).stdout)["step"] / race([recorded], rounds=1)[0]

    counter = reported_rate([JAVA, "-Xint", f"-agentpath:{agent}", "-cp", workloads, "Sorting", "1"])
    yield Figure("Steps recorded", ours, "JVMTI agent that only counts", counter / 1000, "per ms",
                 "at least 20")
    debugger = reported_rate([JAVA, "-cp", classes, "Tracer", "bytecode", classes, "LinkedDemo", "100"])
    yield Figure("Steps recorded", ours, "JDI, each bytecode", debugger / 1000, "per ms")
