"""Checks that every #include follows the tables of layers in docs/architecture.md."""
import graphlib
import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#include\s+["<]([^">]+)[">]', re.MULTILINE)

# A folder may use these, and all that they may use.
DIRECT_USES: dict[str, list[str]] = {
    "engine/tensor": [],
    "engine/platform": ["engine/tensor"],
    "engine/graph": ["engine/tensor"],
    "engine/protocol": ["engine/tensor"],
    "engine/formats": ["engine/graph", "engine/platform"],
    "engine/ops": ["engine/formats"],
    "engine/library": ["engine/ops"],
    "engine/sketch": ["engine/library", "engine/protocol"],
    "engine/runtime": ["engine/graph", "engine/protocol"],
    "engine/recording": ["engine/formats", "engine/protocol"],
    "engine/values": ["engine/runtime", "engine/recording"],
    "engine/debug": ["engine/runtime", "engine/recording"],
    "engine/driver": ["engine/formats", "engine/debug"],
    "engine/python": ["engine/library", "engine/debug"],
    "ui/files": [],
    "ui/theme": ["engine/recording"],
    "ui/layout": ["engine/recording"],
    "ui/source": ["ui/files", "engine/recording", "engine/formats"],
    "ui/workspace": ["ui/source", "ui/theme", "ui/layout"],
    "ui/widgets": ["ui/workspace"],
    "ui/documents": ["ui/widgets", "engine/sketch"],
    "ui/graph": ["ui/workspace"],
    "ui/explore": ["ui/graph", "ui/widgets"],
    "ui/inspector": ["ui/state"],
    "ui/run": ["ui/state", "engine/sketch"],
    "ui/program": ["ui/documents"],
    "ui/lessons": ["ui/program"],
    "ui/builder": ["ui/documents", "ui/graph", "ui/run"],
    "ui/export": ["ui/findings", "ui/graph", "ui/lessons", "ui/state"],
    "ui/grading": ["ui/export"],
    "ui/help": ["ui/graph", "ui/widgets"],
    "ui/presenter": ["ui/docks"],
    "ui/window": ["ui/builder", "ui/export", "ui/help", "ui/presenter"],
}


def layers() -> dict[str, list[str]]:
    """Any other folder of ui is a pane, which may use the shared widgets. The docks may use every pane."""
    folders = [path.relative_to(ROOT).as_posix() for path in sorted((ROOT / "ui").iterdir()) if path.is_dir()]
    panes = [folder for folder in folders if folder not in DIRECT_USES and folder != "ui/docks"]
    return {**DIRECT_USES, **{pane: ["ui/widgets"] for pane in panes},
            "ui/docks": [*panes, "ui/explore", "ui/inspector", "ui/lessons", "ui/run"]}


def faults() -> Iterator[str]:
    uses = layers()
    usable: dict[str, set[str]] = {}
    for layer in graphlib.TopologicalSorter(uses).static_order():  # This raises on a cycle.
        usable[layer] = {layer + "/"}.union(*(usable[used] for used in uses[layer]))
        for path in sorted(path for path in (ROOT / layer).rglob("*") if path.suffix in (".cpp", ".h")):
            for header in INCLUDE.findall(path.read_text(encoding="utf-8")):
                is_ours = header.startswith(("app/", "engine/", "tests/", "ui/", "../"))
                is_qt = re.match(r"Q[A-Zts]", header) is not None
                if (is_ours and not header.startswith(tuple(usable[layer]))) or (is_qt and layer.startswith("engine")):
                    yield f"{path.relative_to(ROOT)}: {layer} may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
