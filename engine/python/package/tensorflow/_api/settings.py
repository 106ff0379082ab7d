"""Options of sessions and runs. Only the timeouts and trace_level have an effect: there is one device."""
import contextlib
import copy
import datetime
import types
from typing import Any, Iterator

from tensorflow._api.exports import SYMBOLS, export


class Options:
    """Takes the settings that its class lists, as a protobuf message would."""

    def __init__(self, **settings: Any) -> None:
        for name, default in vars(type(self)).items():
            if isinstance(default, type):
                vars(self)[name] = default()
        for name, value in settings.items():
            if not hasattr(self, name):
                raise ValueError(f'{type(self).__name__} has no field "{name}".')
            if isinstance(value, dict) and isinstance(getattr(self, name), Options):
                value = type(getattr(self, name))(**value)
            if value is not None:
                setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if not hasattr(self, name):
            raise AttributeError(f'{type(self).__name__} has no field "{name}".')
        vars(self)[name] = value

    def CopyFrom(self, other: "Options") -> None:
        vars(self).clear()
        vars(self).update(copy.deepcopy(vars(other)))

    def SerializeToString(self) -> bytes:
        return b""


def _options(name: str, plain: str, **others: Any) -> Any:
    return type(name, (Options,), {**dict.fromkeys(plain.split(), 0), **others})


class ThreadPools(list):
    def add(self, **settings: Any) -> Any:
        self.append(_options("ThreadPoolOptionProto", "num_threads", global_name="")(**settings))
        return self[-1]


GPUOptions = _options("GPUOptions", "allow_growth per_process_gpu_memory_fraction force_gpu_compatible",
                      allocator_type="", visible_device_list="")
OptimizerOptions = _options(
    "OptimizerOptions", "opt_level global_jit_level do_constant_folding do_function_inlining "
    "do_common_subexpression_elimination L1 DEFAULT", L0=-1, OFF=-1, ON_1=1, ON_2=2)
RewriterConfig = _options(
    "RewriterConfig", "arithmetic_optimization auto_mixed_precision constant_folding dependency_optimization "
    "disable_meta_optimizer disable_model_pruning function_optimization layout_optimizer loop_optimization "
    "memory_optimization min_graph_nodes remapping shape_optimization DEFAULT", ON=1, OFF=2)
GraphOptions = _options("GraphOptions", "build_cost_model infer_shapes place_pruned_graph",
                        optimizer_options=OptimizerOptions, rewrite_options=RewriterConfig)
ConfigProto = _options(
    "ConfigProto", "allow_soft_placement inter_op_parallelism_threads intra_op_parallelism_threads "
    "isolate_session_state log_device_placement operation_timeout_in_ms use_per_session_threads",
    device_count=dict, device_filters=list, session_inter_op_thread_pool=ThreadPools,
    gpu_options=GPUOptions, graph_options=GraphOptions)
RunOptions = _options(
    "RunOptions", "inter_op_thread_pool output_partition_graphs report_tensor_allocations_upon_oom "
    "timeout_in_ms trace_level NO_TRACE", SOFTWARE_TRACE=1, HARDWARE_TRACE=2, FULL_TRACE=3)

for _class in ConfigProto, GPUOptions, GraphOptions, OptimizerOptions, RunOptions:
    export()(_class)
export("core.protobuf.rewriter_config_pb2.")(RewriterConfig)

for _name in "__version__", "VERSION", "version.VERSION":
    SYMBOLS[_name] = "1.14.0"
for _suffix, _number in ("", 38), ("_MIN_CONSUMER", 0), ("_MIN_PRODUCER", 0):
    SYMBOLS["GRAPH_DEF_VERSION" + _suffix] = SYMBOLS["version.GRAPH_DEF_VERSION" + _suffix] = _number

_horizons = [datetime.date(2019, 11, 1)]


@export("compat.")
def forward_compatible(year: int, month: int, day: int) -> bool:
    return _horizons[-1] > datetime.date(year, month, day)


@export("compat.")
@contextlib.contextmanager
def forward_compatibility_horizon(year: int, month: int, day: int) -> Iterator[None]:
    """Only `forward_compatible` sees it. The newer ops that TensorFlow would build give the same results."""
    _horizons.append(datetime.date(year, month, day))
    try:
        yield
    finally:
        _horizons.pop()


@export(". disable_v2_tensorshape disable_control_flow_v2")
def disable_eager_execution() -> None:
    """It is never on."""


@export()
def disable_v2_behavior() -> None:
    SYMBOLS["disable_resource_variables"]()


@export(". test.is_built_with_cuda")
def executing_eagerly() -> bool:
    return False


@export("test.")
def is_gpu_available(cuda_only: bool = False, min_cuda_compute_capability: Any = None) -> bool:
    return False


@export("test.")
def gpu_device_name() -> str:
    return ""


@export("python.client.device_lib.")
def list_local_devices(session_config: Any = None) -> list[Any]:
    return [types.SimpleNamespace(name="/device:CPU:0", device_type="CPU", physical_device_desc="")]
