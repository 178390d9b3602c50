#!/usr/bin/python3 -B
"""Hosts that differ from the usual: low limits, a container, a sandbox, an updated JDK."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from unittest import SkipTest

from inputs import PROGRAMS

from driver import BUILD, ROOT, TIMEOUT, run_tests

HOST = PROGRAMS / "Host.java"
JDK = Path(subprocess.check_output([ROOT / "build-aux" / "find-jdk"], text=True).strip())
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en", "XDG_CACHE_HOME": str(BUILD / "test-cache")}
SUM = "1999999000000\n"


def jvmscope(set_up: str, *words: object, status: int = 0, wrapper: tuple[str, ...] = ()):
    command = [*wrapper, "sh", "-ec", f'{set_up}\nexec "$@"', "sh", BUILD / "app" / "jvmscope", *map(str, words)]
    run = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=TIMEOUT)
    assert run.returncode == status, run
    return run


def compile_library(home: Path, text: str) -> Path:
    library = home / "libmade.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-Wl,-z,now", "-xc", "-", "-o", library], input=text.encode(), check=True)
    return library


def test_few_addresses(home: Path) -> None:
    assert jvmscope("", "run", HOST, "count").stdout == SUM  # javac needs more of them
    for kilobytes in (8_000_000, 3_000_000):
        limit = f"ulimit -v {kilobytes}"
        assert 100 < int(jvmscope(limit, "run", HOST, "heap").stdout) < kilobytes / 1024 / 2
        assert jvmscope(limit, "state", "--at", "end,1000", HOST, "count").stderr == SUM
    assert "ulimit -v" in jvmscope("ulimit -v 8000000", "run", "-Xmx9g", HOST, "heap", status=1).stderr


def test_few_descriptors(home: Path) -> None:
    """The run takes more checkpoints than there are descriptors."""
    for limit in ("ulimit -n 64", "ulimit -Sn 64"):
        run = jvmscope(limit, "state", "--at", "end,1000", "-XX:CheckpointSteps=200000", HOST, "count")
        assert run.stderr == SUM and json.loads(run.stdout.splitlines()[1])["step"] == 1000


def test_a_cgroups_limit_sets_the_heap(home: Path) -> None:
    """In a mount namespace of its own, plain files stand in for the cgroups."""
    if subprocess.run(["unshare", "-Urm", "true"], stderr=subprocess.DEVNULL).returncode:
        raise SkipTest("this system gives no mount namespace")
    groups = Path("/proc/self/cgroup").read_text()
    files = {"::": "memory.max", ":memory:": "memory/memory.limit_in_bytes"}
    for file in (file for mark, file in files.items() if mark in groups):
        set_up = "mount -t tmpfs none /sys/fs/cgroup; mkdir /sys/fs/cgroup/memory; "
        set_up += f"echo {512 << 20} >/sys/fs/cgroup/{file}"
        result = jvmscope(set_up, "run", "--gc", "mark-sweep", HOST, "heap", wrapper=("unshare", "-Urm"))
        assert result.stdout == "128\n"


def test_a_refused_fork_is_named(home: Path) -> None:
    """qemu-user refuses the engine's kind of fork in this way."""
    refusal = """#include <dlfcn.h>
        #include <errno.h>
        #include <sys/syscall.h>
        long syscall(long number, long a, long b, long c, long d, long e, long f) {
            long (*real)(long, ...) = dlsym((void *)-1, "syscall");
            return number == SYS_clone ? (errno = EINVAL, -1) : real(number, a, b, c, d, e, f);
        }"""
    set_up = f"export LD_PRELOAD={compile_library(home, refusal)}"
    run = jvmscope(set_up, "state", "--at", "end,1000", HOST, "count", status=1)
    assert run.stderr.startswith(SUM) and "which the system refused: Invalid argument" in run.stderr, run


def test_an_updated_jdk_imports_new_names(home: Path) -> None:
    """In a copy of the JDK, each library asks for some of its JVM_* functions by other names."""
    jdk = home / "jdk"
    shutil.copytree(JDK, jdk, copy_function=os.symlink, ignore_dangling_symlinks=True,
                    ignore=shutil.ignore_patterns("legal", "man", "docs", "src.zip"))
    unused = re.compile(rb"JVM_(ArrayCopy|GC|Halt|InternString|LoadZipLibrary|NanoTime|NativePath)\b")
    for library in (jdk / "lib").glob("lib*.so"):
        original = library.read_bytes()
        library.unlink()
        library.write_bytes(unused.sub(lambda name: b"JVM_%s" % name[1].swapcase(), original))
    assert b"JVM_aRRAYcOPY" in (jdk / "lib" / "libjava.so").read_bytes()
    subprocess.run([JDK / "bin" / "javac", "-d", home, HOST], check=True)
    words = ["--jdk", jdk, "-cp", home, "Host", "libraries"]
    assert jvmscope("", "run", *words).stdout == "loaded\n"
    assert jvmscope("", "state", "--at", "end,1000", *words).stderr == "loaded\n"


def test_an_unknown_name_fails_when_it_is_called(home: Path) -> None:
    library = compile_library(home, "void JVM_Novel(void); void Java_Host_callUnknown(void) { JVM_Novel(); }")
    run = jvmscope("", "run", HOST, library, status=1)
    assert run.stdout == "loaded\n" and "UnsatisfiedLinkError: jvmscope does not support JVM_Novel" in run.stderr


run_tests(globals())
