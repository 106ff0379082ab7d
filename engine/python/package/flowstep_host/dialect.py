"""Compiles all of a program's own code as one version of Python."""
import __future__
import ast
import builtins
import functools
import importlib.machinery
import importlib.util
import linecache
import sys
import types
from typing import Any, Callable, Optional

import _flowstep as native
from flowstep_host import sources, versions

ADVICE = ("If the whole program is Python 2, start it with the line '#!/usr/bin/env python2', or name the kernel "
          "python2 in a notebook's metadata.")


class Dialect:
    def __init__(self, verdict: versions.Verdict) -> None:
        self._verdict = verdict
        self._run_as_python3: list[tuple[str, str]] = []  # The path and text of each own file so far.
        self._announced: set[str] = set()

    @property
    def is_python2(self) -> bool:
        return self._verdict.version == 2

    def compile(self, text: str, path: str, names: dict[str, Any], is_python2: bool,
                features: frozenset[str] = frozenset(), edit: Optional[Callable[[ast.Module], None]] = None,
                title: str = "<module>") -> types.CodeType:
        """Also gives `names`, in which the code will run, the built-in names of its version."""
        if not is_python2:
            self._run_as_python3.append((path, text))
        features |= versions.features_of(text)
        try:
            source: Any = self._translate(text, path, names, features) if is_python2 else text
            if edit is not None:
                source = source if is_python2 else ast.parse(text)
                edit(source)
            flags = __future__.annotations.compiler_flag if "annotations" in features else 0
            if native.is_directed() and not sources.is_library(path):
                return compile_for_schedule(source, path, flags, title)
            return compile(source, path, "exec", flags, dont_inherit=True).replace(co_name=title)
        except SyntaxError as error:
            raise _placed(_explained(error, text), path, text) from None

    def run_module(self, text: str, path: str, names: dict[str, Any], is_python2: bool) -> None:
        exec(self.compile(text, path, names, is_python2), names)

    def run_own_module(self, text: str, path: str, names: dict[str, Any]) -> None:
        """A module that only one version can parse is run as that, whatever the program is."""
        version = versions.Reading(path, text).version
        if version == 2 and self._verdict.version is None:
            self._decide_late(path)
        self.run_module(text, path, names, version == 2 if version else self.is_python2)

    def install(self) -> None:
        """Takes over the running of imported modules."""
        vars(builtins).update(xrange=range, raw_input=input, reduce=functools.reduce)
        loader: Any = importlib.machinery.SourceFileLoader
        loader.exec_module = lambda source, module: self._run_imported(source, module)

    def _run_imported(self, loader: Any, module: types.ModuleType) -> None:
        path, code = loader.path, None
        is_own = not sources.is_library(path)
        try:
            # Python's cache holds what Python 3 makes of a file, and must never hold a rewritten one.
            if not (is_own and (self.is_python2 or native.is_directed())):
                code = loader.get_code(module.__name__)
        except SyntaxError:
            pass
        if code is not None:
            if is_own:
                self._run_as_python3.append((path, loader.get_data(path).decode(errors="replace")))
            exec(code, vars(module))
            return
        text = importlib.util.decode_source(loader.get_data(path))
        if is_own:
            self.run_own_module(text, path, vars(module))
        else:
            self.run_module(text, path, vars(module), versions.Reading(path, text).version == 2)

    def _translate(self, text: str, path: str, names: dict[str, Any], features: frozenset[str]) -> ast.Module:
        from flowstep_host.python2 import built_ins, rewriting, syntax
        self._announce(self._verdict.path if self.is_python2 else path)
        names.update({"__builtins__": built_ins.BUILT_INS, built_ins.FEATURES: features})
        sources.translated.add(path)
        return rewriting.rewrite(syntax.parse(text, "print_function" in features), features)

    def _decide_late(self, path: str) -> None:
        """For a module of Python 2 whose import could not be foreseen."""
        earlier = [versions.Reading(*source) for source in self._run_as_python3]
        is_new = any(reading.version == 3 for reading in earlier)
        for reading in earlier:
            if not is_new and versions.computes_otherwise(reading):
                raise SyntaxError(f"{path} is written for Python 2, but {reading.path} has already started as "
                                  f"Python 3, which divides and rounds otherwise. {ADVICE}")
        self._verdict = versions.Verdict(3 if is_new else 2, path)

    def _announce(self, path: str) -> None:
        if path not in self._announced:
            self._announced.add(path)
            whole = "so the whole program" if self.is_python2 else "and alone"
            print(f"flowstep: {path} is written for Python 2, {whole} runs translated.", file=sys.stderr)


@functools.lru_cache(maxsize=1)  # `explore` compiles the program once, before it forks.
def compile_for_schedule(source: Any, path: str, flags: int, title: str) -> types.CodeType:
    from flowstep_host import accesses, instrumenting
    # The mistakes that only the compiler finds are told of the code as it was written.
    compile(source, path, "exec", flags, dont_inherit=True)
    tree = ast.parse(source, path) if isinstance(source, str) else source
    has_finalizers, plain_lines = instrumenting.has_finalizers(tree), instrumenting.thread_keeping_lines(tree)
    code = compile(instrumenting.instrument(tree), path, "exec", flags, dont_inherit=True).replace(co_name=title)
    accesses.register(code, has_finalizers, plain_lines)
    return code


def _explained(error: SyntaxError, text: str) -> SyntaxError:
    """A Python 2 text with a mistake of its own should be blamed for that, and not for its first print."""
    if not error.msg.startswith("Missing parentheses"):
        return error
    from flowstep_host.python2 import syntax
    try:
        syntax.parse(text)
        error.add_note("The rest of this program, or the notebook's metadata, says that it is Python 3.")
    except SyntaxError as old_error:
        if (old_error.lineno or 0) > (error.lineno or 0) and "print(" not in text:
            return old_error
    return error


def _placed(error: SyntaxError, path: str, text: str) -> SyntaxError:
    """Python would quote the file on disk, which for a notebook is JSON."""
    lines = text.split("\n")
    error.filename = path
    if error.lineno:
        error.lineno = min(error.lineno, len(lines))
        error.text = linecache.getline(path, error.lineno) or lines[error.lineno - 1] + "\n"
    return error.with_traceback(None)
