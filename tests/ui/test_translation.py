#!/usr/bin/python3 -B
"""Every message in the sources has a Chinese translation, with the same gaps to fill."""

import gettext
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHINESE = ROOT / "po" / "zh_CN.po"


def unlisted_sources() -> list[str]:
    listed = (ROOT / "po" / "POTFILES").read_text().split()
    sources = [path for top in ("app", "engine", "ui") for path in (ROOT / top).rglob("*.c")]
    marker = re.compile(r"\b(N?C?_|ngettext|machine_fail|call_fail(_as)?)\(")
    marked = [path for path in sources if marker.search(path.read_text())]
    names = [str(path.relative_to(ROOT)) for path in [*marked, *ROOT.glob("resources/**/*.ui")]]
    return [name for name in names if name not in listed]


def untranslated_messages(scratch: Path) -> list[str]:
    template = scratch / "messages.pot"
    keywords = ["-k_", "-kN_", "-kC_:1c,2", "-kNC_:1c,2", "-kmachine_fail", "-kcall_fail", "-kcall_fail_as"]
    extract = ["xgettext", "--from-code=UTF-8", "-f", "po/POTFILES", *keywords, "-o", str(template)]
    subprocess.run(extract, cwd=ROOT, check=True)
    compared = subprocess.run(["msgcmp", "-N", CHINESE, template], capture_output=True, text=True)
    return compared.stderr.splitlines() if compared.returncode else []


def altered_gaps(scratch: Path) -> list[str]:
    compiled = scratch / "messages.mo"
    subprocess.run(["msgfmt", "--check-format", "-o", compiled, CHINESE], check=True)
    with compiled.open("rb") as file:
        catalogue: dict[object, str] = vars(gettext.GNUTranslations(file))["_catalog"]

    def gaps(text: str) -> set[str]:
        return set(re.findall(r"\{[a-z_-]+\}", text))

    return [text for key, text in catalogue.items() if gaps(str(key)) != gaps(text)]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        findings = {
            "every source is listed": unlisted_sources(),
            "every message is translated": untranslated_messages(Path(scratch)),
            "translations keep their gaps": altered_gaps(Path(scratch)),
        }
    print(f"1..{len(findings)}")
    for number, (name, faults) in enumerate(findings.items(), 1):
        print(f"{'not ok' if faults else 'ok'} {number} {name}")
        for fault in faults:
            print(f"{fault} (run po/update)", file=sys.stderr)


main()
