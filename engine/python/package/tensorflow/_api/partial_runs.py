"""A run in several goes. Each is a run of the engine, which is fed what the earlier ones have worked out."""
from typing import Any, Callable, Container, Iterable

import _flowstep as native
from tensorflow._api import errors
from tensorflow._api.exports import unsupported
from tensorflow._api.tensors import Operation, Tensor


def _needed(tensors: Iterable[Tensor], ops: Iterable[Operation], known: Container[Tensor]) -> set[Operation]:
    found: set[Operation] = set()
    pending = [*ops, *(tensor.op for tensor in tensors if tensor not in known)]
    while pending:
        if (op := pending.pop()) not in found:
            found.add(op)
            pending += [*op.control_inputs, *(tensor.op for tensor in op.inputs if tensor not in known)]
    return found


def _can_be_kept(tensor: Tensor) -> bool:
    return tensor.dtype.is_numpy_compatible and not tensor.dtype._is_ref_dtype and tensor.op.type != "Switch" \
        and tensor.graph.is_fetchable(tensor) and tensor.graph.is_feedable(tensor)


def _refusal(message: str) -> Exception:
    return errors.InvalidArgumentError(None, None, message)


class PartialRun:
    """The handle that `partial_run_setup` gives."""

    def __init__(self, tensors: Iterable[Tensor], ops: Iterable[Operation], feeds: Iterable[Tensor]) -> None:
        self._fetches, self._targets, self._feeds = set(tensors), set(ops), set(feeds)
        if not self._fetches and not self._targets:
            raise _refusal("A partial run needs at least one tensor to fetch or op to run.")
        self._ops = _needed(self._fetches, self._targets, self._feeds)
        self._has_run: set[Operation] = set()
        self._fetched: set[Tensor] = set()
        self._values: dict[Tensor, Any] = {}

    def _check(self, verb: str, given: Iterable[Any], announced: Container[Any], done: Container[Any]) -> None:
        for each in given:
            if each not in announced:
                raise _refusal(f"{each.name} cannot be {verb}, as it was not named in partial_run_setup.")
            if each in done:
                raise _refusal(f"{each.name} has already been {verb} in this partial run.")

    def go_on(self, tensors: list[Tensor], ops: list[Operation], feeds: dict[Tensor, Any],
              run: Callable[..., list[Any]]) -> list[Any]:
        self._check("fed", feeds, self._feeds, self._values)
        self._check("fetched", [*tensors, *ops], self._fetches | self._targets, self._fetched)
        known = {**self._values, **feeds}
        ops = [op for op in ops if op not in self._has_run]
        now = _needed(tensors, ops, known.keys() | self._feeds)
        for tensor in [*tensors, *(tensor for op in now for tensor in op.inputs)]:
            if tensor in self._feeds and tensor not in known:
                raise _refusal(f"That cannot be worked out yet, as {tensor.name} has not been fed.")
        for op in now & self._has_run:
            if not native.outline_of(op.type).is_repeatable:
                raise unsupported(f"a partial run in which two goes both wait for '{op.name}' by a control edge, "
                                  "or through a cond, a loop or a variable")
        later = self._fetches.union(*(op.inputs for op in self._ops - now - self._has_run))
        kept = [tensor for tensor in later - known.keys() - self._feeds - set(tensors)
                if tensor.op in now and _can_be_kept(tensor)]
        wanted = [*tensors, *sorted(kept, key=lambda tensor: tensor.name)]
        values = run([wanted, ops], known)[0]
        self._values = {**known, **{tensor: value for tensor, value in zip(wanted, values)
                                    if tensor in later and _can_be_kept(tensor)}}
        self._has_run |= now
        self._fetched.update(tensors)
        return values[:len(tensors)]
