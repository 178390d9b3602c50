"""Real applications from Debian's packages, recorded, against `java` with its own defaults."""

import re
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bench_jit import RECORDED
from harness import HERE, JAVA, JDK, Figure, compile_java, geometric_mean, race, worst

DRIVERS = HERE / "applications"
JARS = ["h2", "commons-logging", "aopalliance", "sqlite-jdbc", "tomcat10-embed-core",
        "jakarta-annotation-api",
        *(f"spring3-{part}" for part in "aop beans context core expression jdbc transaction".split()),
        *(f"netty-{part}" for part in "buffer codec codec-http common resolver transport".split())]
KOTLIN = Path("/usr/share/kotlin/kotlinc")
JRUBY = Path("/usr/share/jruby")

# These are never profiled, and so say more about what another program can expect.
UNTUNED = ["Netty", "Tomcat", "kotlinc"]


def extract_sources(folder: Path) -> list[str]:
    """About a hundred files: those of java.util.concurrent."""
    with zipfile.ZipFile(JDK / "lib" / "src.zip") as sources:
        names = [name for name in sources.namelist() if re.match(r"java.base/java/util/concurrent/.*\.java", name)]
        sources.extractall(folder, names)
    return names


def applications(folder: Path) -> dict[str, list[str]]:
    jars = ":".join(f"/usr/share/java/{name}.jar" for name in JARS)
    drivers = ["-cp", f"{compile_java('applications', jars)}:{jars}"]
    return {
        "javac": ["-m", "jdk.compiler/com.sun.tools.javac.Main", "-nowarn", "--patch-module", "java.base=java.base",
                  "-d", "classes", *extract_sources(folder)],
        "Spring with H2": [*drivers, "Bank"],
        "SQLite": [*drivers, "Readings"],
        "JRuby": [f"-Djruby.home={JRUBY}", f"-Djffi.boot.library.path={JRUBY}/lib/jni", "-cp",
                  f"{JRUBY}/lib/jruby.jar", "org.jruby.Main", str(DRIVERS / "words.rb")],
        "Netty": [*drivers, "NettyServer"],
        "Tomcat": [*drivers, "TomcatServer"],
        "kotlinc": ["-cp", f"{KOTLIN}/lib/kotlin-preloader.jar", "org.jetbrains.kotlin.preloading.Preloader",
                    "-cp", f"{KOTLIN}/lib/kotlin-compiler.jar", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                    "-d", "classes", str(DRIVERS / "Shop.kt")],
    }


def measure() -> Iterator[Figure]:
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, program in applications(Path(folder)).items():
            ours, peer = race([[*vm, *program] for vm in (RECORDED, [JAVA])], rounds=3, folder=Path(folder))
            figures[name] = Figure(f"Recording {name}", ours, "`java`", peer, "ms", "at most 1.5")
    for title, names in (("tuned", [name for name in figures if name not in UNTUNED]), ("untuned", UNTUNED)):
        work = f"Recording real applications, {title}, geometric mean of {len(names)}"
        yield geometric_mean(work, [figures[name] for name in names], "at most 1")
    yield from worst("Recording real applications, the worst", figures)
