"""What the ops of one run have cost, as `RunMetadata` and as a trace for Perfetto or Chrome."""
import json
import time
from typing import Any

import _flowstep as native
from tensorflow._api.exports import export

DEVICE = "/job:localhost/replica:0/task:0/device:CPU:0"
NANOS_PER_MICRO = 1000


def note_ops(run_metadata: Any, ops: list[native.TracedOp]) -> None:
    run_metadata.Clear()
    device, now = run_metadata.step_stats.dev_stats.add(device=DEVICE), time.time_ns()
    for traced in ops:
        op, start = traced.op, now - traced.nanoseconds_ago
        assert op is not None
        inputs = [tensor.name.removesuffix(":0") for tensor in op.inputs]
        inputs += ["^" + earlier.name for earlier in op.control_inputs]
        micros = round(traced.nanoseconds / NANOS_PER_MICRO)
        device.node_stats.add(
            node_name=op.name, timeline_label=f"{op.name} = {op.type}({', '.join(inputs)})",
            all_start_micros=start // NANOS_PER_MICRO, op_end_rel_micros=micros, all_end_rel_micros=micros,
            all_start_nanos=start, op_end_rel_nanos=traced.nanoseconds, all_end_rel_nanos=traced.nanoseconds,
            memory=[{"allocator_name": "cpu", "total_bytes": traced.byte_count, "peak_bytes": traced.byte_count}])


def _op_and_inputs(label: str) -> tuple[str, list[str]]:
    op, _, inputs = label.rpartition(" = ")[2].removesuffix(")").partition("(")
    return op or "unknown", inputs.split(", ") if inputs else []


@export("python.client.timeline.")
class Timeline:
    def __init__(self, step_stats: Any, graph: Any = None) -> None:
        self._step_stats = step_stats

    def generate_chrome_trace_format(self, show_dataflow: bool = True, show_memory: bool = False) -> str:
        events: list[dict[str, Any]] = []
        for pid, device in enumerate(self._step_stats.dev_stats, 1):
            events.append({"name": "process_name", "ph": "M", "pid": pid, "args": {"name": device.device + " Compute"}})
            starts: dict[str, float] = {}
            origin = min((stats.all_start_nanos for stats in device.node_stats), default=0)
            for stats in device.node_stats:
                op, inputs = _op_and_inputs(stats.timeline_label)
                start = (stats.all_start_nanos - origin) / NANOS_PER_MICRO
                place, made = {"pid": pid, "tid": 1, "ts": start}, sum(use.total_bytes for use in stats.memory)
                events.append({"name": op, "cat": "Op", "ph": "X", **place,
                               "dur": stats.all_end_rel_nanos / NANOS_PER_MICRO,
                               "args": {"name": stats.node_name, "op": op, "bytes": made,
                                        **{f"input{index}": name for index, name in enumerate(inputs)}}})
                for name in inputs if show_dataflow else ():
                    if (sent := starts.get(name.partition(":")[0])) is not None:
                        arrow = {"name": name, "cat": "DataFlow", "id": len(events), **place}
                        events += [{**arrow, "ph": "s", "ts": sent}, {**arrow, "ph": "t"}]
                if show_memory:
                    events.append({"name": "made by the op", "cat": "Memory", "ph": "C", **place,
                                   "args": {"bytes": made}})
                starts[stats.node_name] = start
        return json.dumps({"traceEvents": events}, indent=1)
