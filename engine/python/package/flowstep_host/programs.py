"""Reads a script or a notebook, and runs it."""
import importlib.util
import linecache
import os
from typing import Any, NamedTuple

from flowstep_host import versions
from flowstep_host.dialect import Dialect

MOST_BYTES = 256 << 20


class Unreadable(Exception):
    """Its text is a whole sentence for the user."""


class Script(NamedTuple):
    path: str
    text: str

    def verdict(self) -> versions.Verdict:
        return versions.decide([versions.Reading(self.path, self.text)], versions.declared_by(self.text))

    def run(self, names: dict[str, Any], dialect: Dialect) -> None:
        dialect.run_module(self.text, self.path, names, dialect.is_python2)


def load(given: str, text_path: str) -> Any:
    path = os.path.abspath(given)
    try:
        with open(text_path or path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES >> 20} MiB")
        if path.lower().endswith(".ipynb"):
            from flowstep_host import notebooks
            program: Any = notebooks.Notebook(path, data.decode() if text_path else notebooks.text_of(data))
        elif text_path:
            program = Script(path, data.decode())
        else:
            program = Script(path, importlib.util.decode_source(data))
    except OSError as error:
        raise Unreadable(f"Cannot read {given}: {error.strerror}.") from None
    except (SyntaxError, UnicodeError) as error:
        raise Unreadable(f"Cannot read {given}: {error}. Save it as UTF-8, or name its encoding in "
                         "a first line such as '# coding: gbk'.") from None
    except ValueError as error:
        raise Unreadable(f"Cannot read {given}: {error}.") from None
    if "\0" in program.text:
        raise Unreadable(f"Cannot read {given}: it has zero bytes, so it is no Python text in UTF-8.")
    # Tracebacks quote the text that runs, even after the file has changed.
    linecache.cache[path] = len(program.text), None, [line + "\n" for line in program.text.split("\n")], path
    return program
