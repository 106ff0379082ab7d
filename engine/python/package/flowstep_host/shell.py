"""What `get_ipython()` gives in a notebook. It runs the magics on which later cells depend, and no shell command."""
import contextlib
import importlib
import io
import os
import pprint
import re
import shlex
import sys
import types
from typing import Any, Callable, NoReturn

from flowstep_host import magics

PYLAB = ("import matplotlib, numpy, numpy as np\nfrom matplotlib import mlab, pylab, pyplot, pyplot as plt\n"
         "from pylab import *\nfrom numpy import *")


class Skipped:
    """The result of a command that was not run. A notebook that needs it must not go on without it."""

    def __init__(self, command: str) -> None:
        self._command = command

    def _refuse(self, *_arguments: Any) -> NoReturn:
        raise RuntimeError(f"This needs the result of '{self._command}', which Flowstep does not run.")

    __getattr__ = __getitem__ = __iter__ = __len__ = __bool__ = __contains__ = __eq__ = __repr__ = _refuse


class Shell:
    def __init__(self, names: dict[str, Any], run_file: Callable[[str, bool], None],
                 run_cell: Callable[[str], None]) -> None:
        self.user_ns = names
        self.run_cell = run_cell
        self.until_end_of_cell = contextlib.ExitStack()
        self._run_file = run_file
        self._last_value: Any = self
        names.update(get_ipython=lambda: self, display=self.display)
        self._first_names = set(names)

    def display(self, *values: Any) -> None:
        for value in values:
            is_container = type(value) in (list, tuple, dict, set)
            print(pprint.pformat(value, width=79, sort_dicts=False) if is_container else repr(value))

    def show_result(self, value: Any) -> None:
        if value is None or isinstance(value, Skipped):
            return
        self.display(value)
        if self.user_ns.get("_", self._last_value) is self._last_value:  # The notebook may use the name itself.
            self.user_ns["_"] = self._last_value = value

    def system(self, command: str) -> None:
        self.getoutput(command)

    def getoutput(self, command: str) -> Skipped:
        return _skip("!" + command)

    def magic(self, line: str) -> Any:
        return self.run_line_magic(*magics.split_magic(line))

    def run_line_magic(self, magic_name: str, line: str) -> Any:
        if magic_name in magics.WITHOUT_EFFECT:
            return None
        if magic_name in magics.TIMING and not line.startswith("-"):
            return self.run_cell(line)
        known = {"cd": self._change_folder, "env": self._environment, "set_env": self._environment, "run": self._run,
                 "pwd": lambda _: os.getcwd(), "pylab": lambda _: exec(PYLAB, self.user_ns), "reset": self._reset}
        if magic_name not in known:
            return _skip(f"%{magic_name} {line}".strip())
        return known[magic_name](self._expanded(line))

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> None:
        if magic_name in (*magics.TIMING, "capture"):
            self.run_cell(f"%%{magic_name} {line}\n{cell}")
        elif magic_name in ("writefile", "file"):
            *options, path = shlex.split(self._expanded(line))
            with open(os.path.expanduser(path), "a" if {"-a", "--append"} & set(options) else "w") as file:
                file.write(cell if cell.endswith("\n") else cell + "\n")
            importlib.invalidate_caches()
        elif magic_name not in magics.WITHOUT_EFFECT:
            _skip(f"%%{magic_name} {line}".strip())

    def capture_cell(self, line: str) -> None:
        """Keeps what the rest of the cell prints, for the name that `%%capture` gives."""
        output, errors = io.StringIO(), io.StringIO()

        def hand_over() -> None:
            for name in (word for word in line.split() if not word.startswith("-")):
                self.user_ns[name] = types.SimpleNamespace(
                    stdout=output.getvalue(), stderr=errors.getvalue(), show=lambda: print(output.getvalue(), end=""))

        self.until_end_of_cell.callback(hand_over)
        if "--no-stdout" not in line:
            self.until_end_of_cell.enter_context(contextlib.redirect_stdout(output))
        if "--no-stderr" not in line:
            self.until_end_of_cell.enter_context(contextlib.redirect_stderr(errors))

    def _expanded(self, line: str) -> str:
        """With the values of `$name` and `{expression}`. As in IPython, a line in which one fails stays as it is."""
        try:
            return re.sub(r"\$?\{(.+?)\}|\$(\w+)", lambda found: str(eval(found[1] or found[2], self.user_ns)), line)
        except (NameError, SyntaxError):
            return line

    def _change_folder(self, line: str) -> None:
        os.chdir(os.path.expanduser(line.removeprefix("-q ").strip("'\"").replace("\\ ", " ") or "~"))
        sys.path.insert(0, os.getcwd())

    def _environment(self, line: str) -> Any:
        name, *value = re.split(r"\s*=\s*|\s+", line, maxsplit=1)
        if not value:
            return os.environ[name] if name else dict(os.environ)
        os.environ[name] = value[0]
        return None

    def _run(self, line: str) -> None:
        words = shlex.split(line)
        shares_names = words[:1] == ["-i"]
        words = words[shares_names:]
        if not words or words[0].startswith("-"):
            raise NotImplementedError(f"Flowstep's %run takes only -i, a file and its arguments, not '{line}'.")
        earlier, sys.argv = sys.argv, words
        try:
            self._run_file(words[0] if os.path.isfile(words[0]) else words[0] + ".py", shares_names)
        finally:
            sys.argv = earlier

    def _reset(self, line: str) -> None:
        if all(word.startswith("-") for word in line.split()):  # With a word it clears only IPython's history.
            for name in set(self.user_ns) - self._first_names:
                if not name.startswith("__"):
                    del self.user_ns[name]


def _skip(command: str) -> Skipped:
    print(f"flowstep: skipped {command}", file=sys.stderr)
    return Skipped(command)
