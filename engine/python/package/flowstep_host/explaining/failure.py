"""An exception with its traceback, and the way to report what has caused it."""
import ast
import itertools
import traceback
import types
from typing import Any, Iterable, Iterator, Optional

import _flowstep as native
from flowstep_host import sources

_UNBOUND = object()


def say(sentence: str, *arguments: object) -> native.Message:
    return native.Message(id=sentence, arguments=[str(each).encode(errors="backslashreplace") for each in arguments])


def report(code: str, why: native.Message, fix: native.Message, line: native.SourceLine, ops: Iterable[Any] = (),
           evidence: Iterable[native.Message] = ()) -> int:
    return native.add_finding(native.PackageFinding(code=code, why=why, fix=fix, evidence=list(evidence),
                                                    ops=list(ops), line=line))


def same_line(one: native.SourceLine, other: native.SourceLine) -> bool:
    return (one.file, one.line) == (other.file, other.line)


class Failure:
    def __init__(self, error: BaseException) -> None:
        self.error = error
        self._places = list(traceback.walk_tb(error.__traceback__))
        own = [place for place in self._places if sources.is_users_file(place[0].f_code.co_filename)]
        self._users_frames = [frame for frame, _ in own]
        # The innermost frame of the user's code, and the statement that it has failed in.
        self.frame: Optional[types.FrameType] = own[-1][0] if own else None
        self.source = sources.source_of(self.frame.f_code.co_filename) if self.frame else None
        self.line = native.SourceLine(file=self.source.number, line=self.source.first_line_of(own[-1][1])) \
            if self.source else native.SourceLine(file=0, line=0)

    def locals_of(self, function: Any) -> Optional[dict[str, Any]]:
        """Those of the function's innermost call that the exception has left, if there is one."""
        return next((frame.f_locals for frame, _ in reversed(self._places) if frame.f_code is function.__code__), None)

    def values_in_reach(self) -> list[Any]:
        """The locals of the user's frames that the exception has left."""
        return [value for frame in self._users_frames for value in list(frame.f_locals.values())]

    def _statements(self) -> list[ast.stmt]:
        return [each for each in self.source.statements if each.lineno == self.line.line] if self.source else []

    def statement_text(self) -> str:
        return "; ".join(map(ast.unparse, self._statements()))

    def names_used(self) -> Iterator[tuple[str, Any]]:
        """The bound names and attributes that the failing statement reads, with their values."""
        if self.frame is None:
            return
        for node in itertools.chain(*map(ast.walk, self._statements())):
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                value = sources.value_of(node, self.frame, _UNBOUND)
                if value is not _UNBOUND:
                    yield ast.unparse(node), value


def holds(container: Any, wanted: Any, depth: int = 3) -> bool:
    """Whether it is that very object, or a plain container that has it."""
    if container is wanted:
        return True
    items = container.values() if type(container) is dict else container if type(container) in (list, tuple) else ()
    return depth > 0 and any(holds(item, wanted, depth - 1) for item in items)
