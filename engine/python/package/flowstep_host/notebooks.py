"""A notebook is one text to the window, to tracebacks and in recordings, and runs cell by cell."""
import ast
import json
import re
import sys
from typing import Any, Optional

from flowstep_host import magics, programs, versions
from flowstep_host.dialect import Dialect
from flowstep_host.shell import Shell

LESSON_SETTINGS = ("lang", "role", "until", "id", "from", "by", "seed", "preset")
CELL_START = re.compile(r"^# %% cell (\d+)(?:, Python ([23]))?\n", re.MULTILINE)
SHOW_RESULT = "__show_result__"


def text_of(data: bytes) -> str:
    """Raises ValueError on what is no notebook."""
    try:
        book = json.loads(data)
        # Before version 4 the cells lay in worksheets, and code was called input.
        cells = [cell for sheet in book.get("worksheets", [book]) for cell in sheet["cells"]]
        version = _version_named_by(book.get("metadata") or {})
        text, count = "", 0
        for cell in cells:
            source = re.sub(r"\r\n?", "\n", "".join(cell.get("source", cell.get("input", ""))))
            if cell["cell_type"] == "code":
                count += 1
                text += f"# %% cell {count}{f', Python {version}' if version and count == 1 else ''}\n"
                text += magics.to_python(source) + "\n\n"
            elif cell["cell_type"] not in ("markdown", "raw", "heading"):
                raise ValueError(f"a cell has the type {cell['cell_type']!r}, which no notebook has")
            else:
                text += magics.commented(f"%% [markdown]{_settings_of(cell)}\n{source}") + "\n\n"
        return text
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"a notebook is JSON, and this is not ({error})") from None
    except (AttributeError, KeyError, TypeError):
        raise ValueError("it is JSON, but has no list of notebook cells") from None


def _version_named_by(metadata: dict[str, Any]) -> Optional[int]:
    language, kernel = metadata.get("language_info") or {}, metadata.get("kernelspec") or {}
    # The first is what the kernel itself has reported. A kernel may have any name.
    found = re.match(r"([23])\b", str(language.get("version", ""))) or re.search(
        r"(?i)py(?:thon)?[ _-]?([23])", f"{kernel.get('name')} {kernel.get('display_name')}")
    return int(found[1]) if found else None


def _settings_of(cell: dict[str, Any]) -> str:
    """Those that make it a page of a lesson."""
    metadata = cell.get("metadata") or {}
    return "".join(f" {key}={json.dumps(metadata[key])}" for key in LESSON_SETTINGS if key in metadata)


class Notebook:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        starts: list[re.Match] = []
        for found in CELL_START.finditer(text):
            starts += [found] if int(found[1]) == len(starts) + 1 else []
        self._declared = int(starts[0][2]) if starts and starts[0][2] else None
        # Empty lines stand for those before a cell, so that its own keep their numbers.
        self._cells = ["\n" * text.count("\n", 0, start.end()) + text[start.end():end]
                       for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(text)])]

    def verdict(self) -> versions.Verdict:
        if self._declared == 3:
            return versions.Verdict(3, self.path)
        readings, features = [], frozenset[str]()
        for cell in self._cells:
            features |= versions.features_of(cell)
            readings.append(versions.Reading(self.path, cell, features))
        if self._declared == 2 and any(reading.version == 2 for reading in readings):
            return versions.Verdict(2, self.path)
        return versions.decide(readings, self._declared)

    def run(self, names: dict[str, Any], dialect: Dialect) -> None:
        kernel = _Kernel(names, dialect)
        for number, cell in enumerate(self._cells, 1):
            kernel.run(cell, self.path, f"<cell {number}>")
            if figures := sys.modules.get("flowstep_host.figures"):
                figures.show()


class _Kernel:
    def __init__(self, names: dict[str, Any], dialect: Dialect) -> None:
        self._names = names
        self._dialect = dialect
        self._features = frozenset[str]()  # What one cell imports from `__future__` holds for the later ones.
        self._shell = Shell(names, self._run_file, lambda cell: self.run(magics.to_python(cell), "<string>", "<cell>"))
        names[SHOW_RESULT] = self._shell.show_result

    def run(self, cell: str, path: str, title: str) -> None:
        self._features |= versions.features_of(cell)
        is_python2 = self._dialect.is_python2 and versions.Reading(path, cell, self._features).version != 3
        code = self._dialect.compile(cell, path, self._names, is_python2, self._features,
                                     lambda tree: _make_interactive(tree, not magics.hides_its_value(cell)), title)
        with self._shell.until_end_of_cell:
            exec(code, self._names)

    def _run_file(self, path: str, shares_names: bool) -> None:
        program = programs.load(path, "")
        if isinstance(program, Notebook):
            program.run(self._names, self._dialect)
            return
        names = self._names if shares_names else {"__name__": "__main__", "__file__": program.path}
        self._dialect.run_own_module(program.text, program.path, names)
        self._names.update((name, value) for name, value in list(names.items()) if not name.startswith("__"))


def _make_interactive(cell: ast.Module, shows_value: bool) -> None:
    if shows_value and cell.body and isinstance(last := cell.body[-1], ast.Expr):
        show = ast.copy_location(ast.Name(SHOW_RESULT, ast.Load()), last.value)
        last.value = ast.copy_location(ast.Call(show, [last.value], []), last.value)
    # In a cell an import from `__future__` may stand anywhere.
    cell.body.sort(key=lambda node: not (isinstance(node, ast.ImportFrom) and node.module == "__future__"))
