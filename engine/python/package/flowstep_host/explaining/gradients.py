"""Errors that a gradient of None has led to."""
import ast
from typing import Optional

import _flowstep as native
from flowstep_host.explaining.failure import Failure, holds, same_line
from tensorflow._api import graphs, optimizer_base
from tensorflow._api.gradients import Unreached, gradients, unreached_in


def explain(failure: Failure) -> Optional[int]:
    if (calling := failure.locals_of(gradients)) is not None:
        is_cut = type(failure.error) is LookupError
        return native.explain_missing_gradient("no_gradient_path", calling["ys"][0].op,
                                               [x.op for x in calling["xs"]]) if is_cut else None
    if (requiring := failure.locals_of(optimizer_base._require_gradients)) is not None:
        unreached = unreached_in(requiring["pairs"][0][1].graph) if requiring["pairs"] else None
    else:
        unreached = _unreached_behind(failure) if "None" in str(failure.error) else None
    if unreached is None:
        return None
    code = "no_gradient_path" if len(unreached.sources) == len(unreached.gradients) else "variable_without_gradient"
    return native.explain_missing_gradient(code, unreached.loss.op, [source.op for source in unreached.sources])


def _unreached_behind(failure: Failure) -> Optional[Unreached]:
    """The last gradients that had a None, if the failing statement has to do with them."""
    tensors = [value for value in failure.values_in_reach() if hasattr(type(value), "_bound_to")]
    for graph in [*(value.graph for value in tensors if hasattr(value, "graph")), graphs.get_default_graph()]:
        if (unreached := unreached_in(graph)) is not None:
            break
    else:
        return None
    if same_line(unreached.line, failure.line):
        return unreached
    # The statement has the gradients, or a None that the statement which asked for them has named.
    source, line = failure.source if failure.line.file == unreached.line.file else None, unreached.line.line
    named = source.targets.get(line, []) + source.loop_targets.get(line, []) if source else []
    used = list(failure.names_used())
    if any(holds(value, None) and name in map(ast.unparse, named) for name, value in used):
        return unreached
    # A loop has taken the list apart, or a function was given it.
    marks = [*(each for each in unreached.gradients if each is not None)][:1] + [unreached.gradients]
    has_list = any(holds(value, None) and any(holds(value, mark) for mark in marks)
                   for value in failure.values_in_reach())
    return unreached if has_list and any(holds(value, None) for _, value in used) else None
