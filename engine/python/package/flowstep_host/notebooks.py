"""A notebook is one text to the window and to tracebacks, and runs cell by cell."""
import ast
import json
import re
import sys
from typing import Any

from flowstep_host import python2

MAGIC = re.compile(r"^([ \t]*)((?:\w+ *= *)?[%!].*|\?.*|[\w.]+\?+)$", re.MULTILINE)
TIMED_LINE = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
LESSON_SETTINGS = ("lang", "role", "until", "id", "from", "by", "seed", "preset")


class Notebook:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.text = ""
        self._cells: list[tuple[int, str]] = []
        for kind, source, settings in _cells_of(data):
            if kind == "code":
                self.text += f"# %% cell {len(self._cells) + 1}\n"
                source = _without_magics(source)
                self._cells.append((self.text.count("\n"), source))
            else:
                source = _commented(f"%% [markdown]{settings}\n{source}")
            self.text += source + "\n\n"

    def run(self, names: dict[str, Any]) -> None:
        names.setdefault("display", print)
        for lines_before, source in self._cells:
            exec(python2.compile_any("\n" * lines_before + source, self.path), names)
            if figures := sys.modules.get("flowstep_host.figures"):
                figures.show()


def _cells_of(data: bytes) -> list[tuple[str, str, str]]:
    try:
        book = json.loads(data)
        # Before version 4 the cells lay in worksheets, and code was called input.
        cells = [cell for sheet in book.get("worksheets", [book]) for cell in sheet["cells"]]
        return [(cell["cell_type"],
                 re.sub(r"\r\n?", "\n", "".join(cell.get("source", cell.get("input", "")))),
                 _settings_of(cell))
                for cell in cells]
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"a notebook is JSON, and this is not ({error})") from None
    except (AttributeError, KeyError, TypeError):
        raise ValueError("it is JSON, but has no list of notebook cells") from None


def _settings_of(cell: dict[str, Any]) -> str:
    """Those that make it a page of a lesson."""
    metadata = cell.get("metadata") or {}
    return "".join(f" {key}={json.dumps(metadata[key])}" for key in LESSON_SETTINGS if key in metadata)


def _commented(text: str) -> str:
    return "\n".join(("# " + line).rstrip() for line in text.split("\n"))


def _without_magics(source: str) -> str:
    if source.lstrip().startswith("%%") and not source.lstrip().startswith(PYTHON_CELL_MAGICS):
        return _commented(source)
    # Only a line that Python itself rejects is a magic: one in brackets may begin with % too.
    lines = TIMED_LINE.sub(r"\1", source).split("\n")
    while True:
        try:
            ast.parse("\n".join(lines))
            break
        except SyntaxError as error:
            start = (error.lineno or 1) - 1
            magic = next((at for at in range(start, len(lines)) if MAGIC.match(lines[at])), None)
            if magic is None:
                break
            lines[magic] = MAGIC.sub(lambda m: m[1] + ("pass  # " if m[1] else "# ") + m[2], lines[magic])
    return "\n".join(lines)
