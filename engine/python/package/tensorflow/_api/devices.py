"""Names of devices. An op remembers the one that it was built for, and runs on the CPU all the same."""
import contextlib
import threading
from typing import Any, Iterator, Optional

import _flowstep as native
from tensorflow._api.exports import Name, export

FIELDS = "job", "replica", "task", "device_type", "device_index"


@export()
class DeviceSpec:
    def __init__(self, job: Name = None, replica: Optional[int] = None, task: Optional[int] = None,
                 device_type: Name = None, device_index: Optional[int] = None) -> None:
        self.job = None if job is None else str(job)
        self.replica, self.task, self.device_index = (
            None if number is None else int(number) for number in (replica, task, device_index))
        self.device_type = device_type.upper() if device_type in ("cpu", "gpu") and device_type else device_type

    @classmethod
    def from_string(cls, spec: str) -> "DeviceSpec":
        return cls().parse_from_string(spec)

    def parse_from_string(self, spec: str) -> "DeviceSpec":
        found: dict[str, Any] = {}
        for kind, *rest in (part.split(":") for part in spec.split("/") if part):
            if kind in ("job", "replica", "task") and len(rest) == 1:
                found[kind] = rest[0]
                continue
            if kind == "device" and len(rest) == 2:
                kind, *rest = rest
            elif kind.upper() not in ("CPU", "GPU", "TPU") or len(rest) > 1:
                raise ValueError(f"'{kind}' has no meaning in the name of a device, as in '{spec}'.")
            else:
                kind = kind.upper()
            if "device_type" in found:
                raise ValueError(f"'{spec}' names more than one kind of device.")
            found.update(device_type=kind, device_index=rest[0] if rest and rest[0] != "*" else None)
        vars(self).update(vars(DeviceSpec(**found)))
        return self

    def to_string(self) -> str:
        place = "".join(f"/{field}:{value}" for field in FIELDS[:3] if (value := getattr(self, field)) is not None)
        index = "*" if self.device_index is None else self.device_index
        return place if self.device_type is None else f"{place}/device:{self.device_type}:{index}"

    def merge_from(self, dev: "DeviceSpec") -> None:
        vars(self).update({field: value for field in FIELDS if (value := getattr(dev, field)) is not None})

    def make_merged_spec(self, dev: "DeviceSpec") -> "DeviceSpec":
        merged = self.replace()
        merged.merge_from(dev)
        return merged

    def replace(self, **kwargs: Any) -> "DeviceSpec":
        return type(self)(**{**vars(self), **kwargs})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DeviceSpec) and self.to_string() == other.to_string()

    def __hash__(self) -> int:
        return hash(self.to_string())


def _as_spec(device: Any) -> DeviceSpec:
    return device if isinstance(device, DeviceSpec) else DeviceSpec.from_string(device or "")


class _Blocks(threading.local):
    """What one thread's open blocks ask for, the innermost first, as far out as one that asks for None."""
    requests: tuple[Any, ...] = ()


def _device_for(requests: tuple[Any, ...], op: Any = None) -> str:
    """A name fills in what the blocks within it leave open. A function sees that, and has the last word."""
    device = ""
    for request in requests:
        if isinstance(request, DeviceSpec):
            device = request.make_merged_spec(_as_spec(device)).to_string()
            continue
        op._proposed_device = device
        try:
            chosen = request(op)
        finally:
            op._proposed_device = None
        device = chosen.to_string() if isinstance(chosen, DeviceSpec) else chosen or ""
    return device


def _ask_for(graph: Any, requests: tuple[Any, ...]) -> None:
    vars(graph).setdefault("_device_blocks", _Blocks()).requests = requests
    if any(map(callable, requests)):
        native.set_devices(graph, "", lambda op: _device_for(requests, op))
    else:
        native.set_devices(graph, _device_for(requests), None)


@contextlib.contextmanager
def device_block(graph: Any, request: Any) -> Iterator[None]:
    outer = vars(graph).get("_device_blocks", _Blocks).requests
    _ask_for(graph, () if request is None else (request if callable(request) else _as_spec(request).replace(), *outer))
    try:
        yield
    finally:
        _ask_for(graph, outer)
