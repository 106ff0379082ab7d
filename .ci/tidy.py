"""Runs clang-tidy on the named .cpp files, and skips what it has found clean before.

A unit is one command of the build: a file, or the batch of a folder. A clean result is remembered under a hash of all
that it depends on, in which the checkout's path and time stamps play no part.
"""
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
DATABASE = BUILD / "lint/compile_commands.json"
CONFIG = ROOT / ".clang-tidy"
TIDY = ["clang-tidy-16", "--quiet", f"--config-file={CONFIG}", "-p", str(DATABASE.parent)]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "flowstep/clang-tidy"
MOST_CACHED = 5000


class Unit(NamedTuple):
    file: str
    directory: str
    arguments: list[str]

    def sources(self) -> set[Path]:
        """A batch is a generated file that includes its sources."""
        if not Path(self.file).is_relative_to(BUILD):
            return {Path(self.file)}
        text = Path(self.file).read_text(encoding="utf-8") if Path(self.file).exists() else ""
        return {ROOT / name for name in re.findall(r'^#include "(.*\.cpp)"', text, re.MULTILINE)}


def units_of_build() -> list[Unit]:
    units = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
        flags = shlex.split(entry["command"])[1:]
        if "-Winvalid-pch" in flags:  # Clang cannot read GCC's precompiled header, which the next two words name.
            start = flags.index("-Winvalid-pch")
            del flags[start:start + 3]
        units.append(Unit(entry["file"], entry["directory"], ["clang++-16", *flags, "-w", "-fno-caret-diagnostics"]))
    return units


def scan_inputs() -> dict[str, list[str]]:
    """Every file that each unit of the database reads. A unit that cannot be preprocessed is left out."""
    scan = subprocess.run(["clang-scan-deps-16", f"--compilation-database={DATABASE}", "--format=experimental-full"],
                          capture_output=True, text=True)
    return {command["input-file"]: command["file-deps"]
            for unit in json.loads(scan.stdout)["translation-units"] for command in unit.get("commands", [])}


def digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(bytes(ROOT), b"<checkout>")).hexdigest()


def file_digest(path: str) -> str:
    return digest(Path(path).read_bytes())


def cache_entry(unit: Unit, inputs: list[str], version: str, digest_of: Callable[[str], str]) -> Path:
    files = [f"{path} {digest_of(path)}" for path in [str(CONFIG), *inputs]]
    return CACHE / digest("\n".join([version, *TIDY, *unit.arguments, *files]).encode())


def lint(units: list[Unit]) -> bool:
    version = subprocess.check_output([TIDY[0], "--version"], text=True)
    inputs = scan_inputs()
    digest_once = functools.cache(file_digest)
    entries = {unit.file: cache_entry(unit, inputs[unit.file], version, digest_once)
               for unit in units if unit.file in inputs}
    known = {file for file, entry in entries.items() if entry.exists()}
    for file in known:
        entries[file].touch()
    print(f"clang-tidy: {len(known)} of {len(units)} units are known to be clean.", flush=True)

    def is_clean(unit: Unit) -> bool:
        run = subprocess.run([*TIDY, unit.file], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(run.stdout, end="", flush=True)
        # If a file was edited meanwhile, it is not certain which of its versions is clean.
        if run.returncode == 0 and unit.file in entries:
            if entries[unit.file] == cache_entry(unit, inputs[unit.file], version, file_digest):
                entries[unit.file].touch()
        return run.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(is_clean, [unit for unit in units if unit.file not in known])))


def trim_cache() -> None:
    for entry in sorted(CACHE.iterdir(), key=os.path.getmtime)[:-MOST_CACHED]:
        entry.unlink(missing_ok=True)


def main() -> None:
    wanted = {Path(name).resolve() for name in sys.argv[1:]}
    units = [unit for unit in units_of_build() if unit.sources() & wanted]
    if unlisted := wanted.difference(*(unit.sources() for unit in units)):
        sys.exit("\n".join(f"{os.path.relpath(path)}: no target lists this file" for path in sorted(unlisted)))
    DATABASE.parent.mkdir(exist_ok=True)
    DATABASE.write_text(json.dumps([unit._asdict() for unit in units]), encoding="utf-8")
    CACHE.mkdir(parents=True, exist_ok=True)
    are_clean = lint(units)
    trim_cache()
    sys.exit(0 if are_clean else 1)


if __name__ == "__main__":
    main()
