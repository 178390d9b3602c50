"""Collects the licence of each package that gave the bundle a file, and says where its source is."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from toolchain import CONDA, DEBIAN, run

INTRODUCTION = """\
jvmscope's bundle holds files of the packages below. Each has a folder here with its licence; the texts
that those refer to are in common-licenses, and the JDK's notices in libexec/jvmscope/runtime/lib/jvm/legal.

The source of a Debian package is the Debian source package of that name and version. For a conda-forge
package, the recipe in its folder names the source and holds the patches. Only paths inside the
libraries and debugging information were changed, and any library may be replaced by your own build.

"""
# These are built by another package's recipe, and only that one carries the text.
LICENSED_WITH = {"libfreetype6": "freetype"}


def conda_packages(originals: set[Path], folder: Path) -> Iterator[str]:
    records = [json.loads(path.read_text()) for path in CONDA.glob("conda-meta/*.json")]
    information = {record["name"]: Path(record["extracted_package_dir"], "info") for record in records}
    for record in records:
        name = record["name"]
        if originals.isdisjoint(CONDA / file for file in record["files"]):
            continue
        texts = [information[LICENSED_WITH.get(name, name)] / "licenses"]
        texts += [(CONDA / file).parent for file in record["files"] if file.startswith("share/licenses/")]
        present = [text for text in texts if text.is_dir()]
        for text in present or sys.exit(f"{name} has no licence in {texts[0]}"):
            shutil.copytree(text, folder / name, dirs_exist_ok=True)
        shutil.copytree(information[name] / "recipe", folder / name / "recipe")
        yield f"{name} {record['version']} (conda-forge, build {record['build']}): {record['license']}\n"


def debian_packages(originals: set[Path], folder: Path) -> Iterator[str]:
    for package in DEBIAN.glob("*.deb"):
        # A line has five columns before the path.
        files = [line.split(maxsplit=5)[5] for line in run("dpkg-deb", "--contents", package).splitlines()]
        if originals.isdisjoint(DEBIAN / file for file in files):
            continue
        fields = "${Package} ${source:Package} ${source:Version}"
        name, source, version = run("dpkg-deb", "--show", "--showformat", fields, package).split()
        (folder / name).mkdir()
        shutil.copy(DEBIAN / "usr/share/doc" / name / "copyright", folder / name)
        yield f"{name} (Debian, from {source} {version})\n"


def collect(originals: set[Path], folder: Path) -> None:
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    packages = [*conda_packages(originals, folder), *debian_packages(originals, folder)]
    (folder / "README").write_text(INTRODUCTION + "".join(sorted(packages)))
