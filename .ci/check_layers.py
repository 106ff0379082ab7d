"""Checks that every #include follows the arrows between folders in docs/architecture.md."""
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#include\s+["<]([^">]+)[">]', re.MULTILINE)

DIRECT_USES: dict[str, list[str]] = {
    "engine/tensor": [],
    "engine/graph": ["engine/tensor"],
    "engine/protocol": ["engine/tensor"],
    "engine/formats": ["engine/graph"],
    "engine/ops": ["engine/formats"],
    "engine/library": ["engine/ops"],
    "engine/sketch": ["engine/library", "engine/protocol"],
    "engine/runtime": ["engine/graph", "engine/protocol"],
    "engine/recording": ["engine/graph", "engine/protocol"],
    "engine/debug": ["engine/runtime", "engine/recording"],
    "engine/driver": ["engine/formats", "engine/debug"],
    "engine/python": ["engine/library", "engine/debug"],
    "ui": ["engine/sketch", "engine/recording"],
}


def usable_from(layer: str) -> set[str]:
    return {layer}.union(*map(usable_from, DIRECT_USES[layer]))


def faults(layer: str) -> Iterator[str]:
    allowed = tuple(folder + "/" for folder in usable_from(layer))
    for path in sorted((ROOT / layer).rglob("*")):
        if path.suffix not in (".cpp", ".h"):
            continue
        for header in INCLUDE.findall(path.read_text(encoding="utf-8")):
            is_ours = header.startswith(("app/", "engine/", "tests/", "ui/", "../"))
            is_qt = re.match(r"Q[A-Zts]", header) is not None
            if (is_ours and not header.startswith(allowed)) or (is_qt and layer != "ui"):
                yield f"{path.relative_to(ROOT)}: {layer} may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for layer in DIRECT_USES for fault in faults(layer)) or 0)
