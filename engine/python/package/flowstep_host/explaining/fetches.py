"""A fetch that is None or a plain value, and the statement that has made it so."""
import ast
import types
from typing import Any, Optional

import numpy as np

import _flowstep as native
from flowstep_host import frames, sources
from flowstep_host.explaining.failure import Failure, holds, report, same_line, say
from tensorflow._api.graphs import get_default_graph
from tensorflow._api.sessions import Fetches

Assignment = tuple[native.SourceLine, Any]


def _shown(value: Any) -> str:
    return str(value) if isinstance(value, np.number) else frames.brief(value)


def _runs(assignment: Assignment) -> bool:
    return any(isinstance(node, ast.Call) and sources.called_name(node) in ("run", "eval")
               for node in ast.walk(assignment[1]))


def _assignments_to(name: str, failure: Failure) -> list[Assignment]:
    """The likeliest to be the last comes first: the failing one, those above it, and then those below."""
    assert failure.source is not None and failure.frame is not None
    code = failure.frame.f_code
    own_lines = {line for _, _, line in code.co_lines()}
    found = [(each.lineno, each.value) for each in failure.source.statements
             if isinstance(each, (ast.Assign, ast.AnnAssign)) and each.value is not None
             and name in map(ast.unparse, failure.source.targets.get(each.lineno, ()))
             and (each.lineno in own_lines or name not in code.co_varnames)]
    found.sort(key=lambda each: (each[0] > failure.line.line, abs(each[0] - failure.line.line)))
    return [(native.SourceLine(file=failure.line.file, line=line), value) for line, value in found]


def _report_overwritten(name: str, value: Any, failure: Failure) -> Optional[int]:
    assignments = _assignments_to(name, failure)
    result = next(filter(_runs, assignments), None)
    if result is None or all(map(_runs, assignments)) and name not in _parameters_of(failure):
        return None
    adding = failure.locals_of(Fetches._add)
    built = [op for op in (adding["self"]._graph if adding else get_default_graph()).get_operations()
             if any(same_line(native.line_of(op), each[0]) for each in assignments if not _runs(each))]
    return report("fetch_overwritten",
                  say("check.fetch_overwritten", name, native.place_of(result[0]), _shown(value)),
                  say("fix.fetch_overwritten", name), result[0], built[-1:])


def _parameters_of(failure: Failure) -> tuple[str, ...]:
    code = failure.frame.f_code if failure.frame else None
    return code.co_varnames[:code.co_argcount + code.co_kwonlyargcount] if code else ()


def _fix_for_none(source: Any, failure: Failure) -> native.Message:
    if isinstance(source, ast.Call) and failure.frame is not None:
        called = sources.called_name(source)
        if called.startswith("merge_all"):
            return say("fix.fetch_not_a_tensor.summaries")
        function = sources.value_of(source.func, failure.frame)
        if isinstance(function, types.FunctionType) and sources.is_users_file(function.__code__.co_filename):
            return say("fix.fetch_not_a_tensor.return", called)
    return say("fix.fetch_not_a_tensor")


def explain(failure: Failure) -> Optional[int]:
    adding = failure.locals_of(Fetches._add)
    if adding is None or not isinstance(failure.error, TypeError):
        return None
    fetch = adding["fetch"]
    names = [name for name, value in failure.names_used() if value is fetch] \
        or [name for name, value in failure.names_used() if holds(value, fetch)]
    if not names:
        return None
    for name in names:
        if (finding := _report_overwritten(name, fetch, failure)) is not None:
            return finding
    line, source = next(iter(_assignments_to(names[0], failure)), (failure.line, None))
    return report("fetch_not_a_tensor", say("check.fetch_not_a_tensor", names[0], _shown(fetch)),
                  _fix_for_none(source, failure) if fetch is None else say("fix.fetch_not_a_tensor"), line,
                  evidence=[say("fetch.source", native.place_of(line), ast.unparse(source))] if source else [])


def explain_result(failure: Failure) -> Optional[int]:
    """For `loss = loss.eval()`, the second time."""
    error = failure.error
    if not isinstance(error, AttributeError) or error.name not in ("eval", "run"):
        return None
    findings = (_report_overwritten(name, value, failure) for name, value in failure.names_used() if value is error.obj)
    return next((finding for finding in findings if finding is not None), None)
