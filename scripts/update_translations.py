#!/usr/bin/python3
"""Brings the Qt Linguist files up to date with the sources, and lists what is not translated."""
import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
BLANKS = re.compile(r"%\d|\{\d\}|</?\w+>")


def unmarked_texts(lister: Path) -> Iterator[list[str]]:
    """The engine has no Qt, so lupdate cannot find its sentences by itself."""
    for line in subprocess.check_output([lister], text=True).splitlines():
        yield line.split(" ", 1)
    for example in sorted((ROOT / "resources/examples").glob("*.py")):
        yield ["Examples", example.read_text(encoding="utf-8").split('"""')[1]]


def copy_for_lupdate(folder: Path) -> None:
    """After an enum with an underlying type, the lupdate of Qt 6.8 loses track of the namespace."""
    shutil.copytree(ROOT / "ui", folder / "ui")
    for source in (folder / "ui").rglob("*.*"):
        source.write_bytes(re.sub(rb"(enum class \w+) : [\w:]+", rb"\1", source.read_bytes()))


def faults_of(path: Path) -> Iterator[str]:
    for message in ElementTree.parse(path).iter("message"):
        source, translation = message.findtext("source", ""), message.findtext("translation", "")
        if not translation or message.find("translation[@type='unfinished']") is not None:
            yield f"{path.name}: not translated: {source}"
        elif set(BLANKS.findall(source)) != set(BLANKS.findall(translation)):
            yield f"{path.name}: other blanks or tags: {source}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change no file")
    parser.add_argument("--lister", type=Path, default=ROOT / "build/flowstep-wordings")
    parser.add_argument("--lupdate", default="/usr/lib/qt6/bin/lupdate")
    parser.add_argument("files", type=Path, nargs="*", default=list(ROOT.glob("resources/translations/*.ts")))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        marked = Path(folder, "engine.cpp")
        marked.write_text("".join(f'QT_TRANSLATE_NOOP("{context}", {json.dumps(text, ensure_ascii=False)});\n'
                                  for context, text in unmarked_texts(options.lister) if text), encoding="utf-8")
        files = [Path(shutil.copy(path, folder)) for path in options.files] if options.check else options.files
        copy_for_lupdate(Path(folder))
        subprocess.run([options.lupdate, "-silent", "-no-obsolete", "-locations", "none", "-I", folder,
                        Path(folder, "ui"), marked, "-ts", *files], check=True, capture_output=True)
        sys.exit("\n".join(fault for path in files for fault in faults_of(path)) or 0)


if __name__ == "__main__":
    main()
