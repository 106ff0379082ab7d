"""One cell that stands for several layers of a stack."""
from typing import Any, Optional

import _flowstep as native
from flowstep_host.explaining.failure import Failure, report, say
from tensorflow._api.cell_wrappers import MultiRNNCell
from tensorflow._api.cells import RNNCell
from tensorflow._api.layer_base import Layer
from tensorflow._api.tensors import Tensor


def _innermost(cell: Any) -> Any:
    while hasattr(cell, "_cell"):
        cell = cell._cell
    return cell


def report_shared(stack: MultiRNNCell, has_failed: bool = False) -> Optional[int]:
    cells = list(map(_innermost, stack._cells))
    for cell in cells:
        layers = [str(number) for number, other in enumerate(cells) if other is cell]
        if len(layers) > 1 and (weights := getattr(cell, "weights", None)):
            return report("cell_shared_between_layers",
                          say("check.cell_shared_between_layers", native.list_of(layers, ", ")),
                          say("fix.cell_shared_between_layers"), stack._line, [weights[0].op],
                          [say("cell.sizes")] if has_failed else [])
    return None


def _explain_second_use(failure: Failure) -> Optional[int]:
    """For a cell that is run over the outputs of its own earlier run."""
    calling = failure.locals_of(Layer.__call__)
    if calling is None or not isinstance(calling["self"], RNNCell) or "(MatMul)" not in str(failure.error) \
            or not isinstance(calling["inputs"], Tensor):
        return None
    weights = calling["self"].weights
    seen, pending = set(), [calling["inputs"].op]
    while pending:
        if (op := pending.pop()) not in seen:
            seen.add(op)
            pending += [tensor.op for tensor in op.inputs]
    if not weights or weights[0].op not in seen:
        return None
    return report("cell_shared_between_layers", say("check.cell_shared_between_layers.again", weights[0].op.name),
                  say("fix.cell_shared_between_layers"), failure.line, [weights[0].op])


def explain(failure: Failure) -> Optional[int]:
    if not isinstance(failure.error, ValueError):
        return None
    calling = failure.locals_of(MultiRNNCell.call)
    if calling is None or "cell" not in calling:
        return _explain_second_use(failure)
    earlier = calling["self"]._cells[:calling["number"]]
    is_repeat = any(_innermost(cell) is _innermost(calling["cell"]) for cell in earlier)
    return report_shared(calling["self"], has_failed=True) if is_repeat else None
