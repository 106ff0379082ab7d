"""Variable scopes, and `get_variable`."""
import contextlib
import enum
import weakref
from typing import Any, NamedTuple, Optional

import _flowstep as native
from flowstep_host import sources
from tensorflow._api.exports import SYMBOLS, Name, export, unsupported
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.graphs import check_scope_name, get_default_graph, graph_of
from tensorflow._api.shapes import TensorShape
from tensorflow._api.variables import Variable


class _ReuseMode(enum.Enum):
    AUTO_REUSE = 1


AUTO_REUSE = SYMBOLS["AUTO_REUSE"] = _ReuseMode.AUTO_REUSE
REUSE_MODES = [False, True, AUTO_REUSE]  # In the order of the engine's Reuse.


class Settings(NamedTuple):
    """The engine's VariableSettings."""
    reuse: int
    initializer: Any
    regularizer: Any
    custom_getter: Any
    dtype: Any
    use_resource: Optional[bool]


class Adapter:
    """A function of the program, as the engine calls it."""

    def __init__(self, original: Any) -> None:
        self.original = original

    @classmethod
    def of(cls, function: Any) -> Any:
        return None if function is None else cls(function)


class InitializerAdapter(Adapter):
    def __call__(self, shape: list[int], dtype: Any) -> Any:
        initializer = self.original(dtype=dtype) if isinstance(self.original, type) else self.original
        if not callable(initializer):
            return initializer
        code = getattr(initializer, "__code__", None) or getattr(initializer.__call__, "__code__", None)
        takes_partition = code is not None and "partition_info" in code.co_varnames
        return initializer(shape, dtype=dtype, **{"partition_info": None} if takes_partition else {})


class GetterAdapter(Adapter):
    def __call__(self, real: Any, request: tuple) -> Any:
        name, shape, dtype, initializer, value, regularizer, trainable, collections, validates, is_resource, \
            reuse = request

        def getter(*args: Any, reuse: Any = None, **kwargs: Any) -> Any:
            return native.call_getter(real, _request(*args, **kwargs)[:-1] + (_reuse_number(reuse),))

        return self.original(
            getter, name=name, shape=shape.as_list() if shape else None, dtype=dtype,
            initializer=_original(initializer) if value is None else value, regularizer=regularizer,
            reuse=REUSE_MODES[reuse], trainable=trainable, collections=collections, caching_device=None,
            partitioner=None, validate_shape=validates, use_resource=is_resource)


def _original(adapted: Any) -> Any:
    return getattr(adapted, "original", adapted)


def _reuse_number(reuse: Any) -> int:
    if reuse not in (None, *REUSE_MODES):
        raise ValueError(f"reuse must be True, False, None or tf.AUTO_REUSE, not {reuse!r}.")
    return REUSE_MODES.index(reuse or False)


def _settings(reuse: Any, initializer: Any, regularizer: Any, custom_getter: Any, dtype: Any,
              use_resource: Optional[bool]) -> Settings:
    return Settings(_reuse_number(reuse), InitializerAdapter.of(initializer), regularizer,
                    GetterAdapter.of(custom_getter), dtype, use_resource)


def _request(name: str, shape: Any = None, dtype: Any = None, initializer: Any = None, regularizer: Any = None,
             trainable: Optional[bool] = None, collections: Any = None, caching_device: Any = None,
             partitioner: Any = None, validate_shape: bool = True, use_resource: Optional[bool] = None,
             **placement: Any) -> tuple:
    """The engine's VariableRequest."""
    if partitioner is not None:
        raise unsupported("partitioned variables")
    is_value = initializer is not None and not callable(initializer)
    return (name, TensorShape(shape), dtype, None if is_value else InitializerAdapter.of(initializer),
            initializer if is_value else None, regularizer, trainable is None or trainable, collections,
            validate_shape, use_resource, 0)


@export()
class VariableScope:
    _known: Any = weakref.WeakValueDictionary()
    caching_device = partitioner = constraint = None

    def __init__(self, reuse: Any, name: str = "", initializer: Any = None, regularizer: Any = None) -> None:
        self._adopt(*native.create_variable_scope(
            name, _settings(reuse, initializer, regularizer, None, "float32", None)))

    def _adopt(self, handle: Any, identity: int) -> "VariableScope":
        self._handle = handle
        self.name, self.original_name_scope = native.scope_names(handle)
        self._known[identity] = self
        return self

    @classmethod
    def _find(cls, handle: Any, identity: int) -> "VariableScope":
        return cls._known.get(identity) or cls.__new__(cls)._adopt(handle, identity)

    def __getattr__(self, name: str) -> Any:
        if name not in Settings._fields:
            raise AttributeError(f"A variable scope has no attribute '{name}'.")
        value = getattr(Settings(*native.scope_settings(self)), name)
        return REUSE_MODES[value] if name == "reuse" else _original(value)

    def _change(self, **changes: Any) -> None:
        native.set_scope_settings(self, Settings(*native.scope_settings(self))._replace(**changes))

    def reuse_variables(self) -> None:
        self._change(reuse=1)
        if sources.is_recorded_call(1):
            native.report_reuse((get_default_graph()._id, self.name))

    def set_initializer(self, initializer: Any) -> None:
        self._change(initializer=InitializerAdapter.of(initializer))

    def set_regularizer(self, regularizer: Any) -> None:
        self._change(regularizer=regularizer)

    def set_custom_getter(self, custom_getter: Any) -> None:
        self._change(custom_getter=GetterAdapter.of(custom_getter))

    def set_dtype(self, dtype: Any) -> None:
        self._change(dtype=dtype)

    def set_use_resource(self, use_resource: bool) -> None:
        self._change(use_resource=use_resource)

    def set_caching_device(self, caching_device: Any) -> None:
        """Placement is ignored."""

    def get_collection(self, name: str) -> list[Any]:
        return get_collection(name, self.name + "/")

    def global_variables(self) -> list[Variable]:
        return self.get_collection(GraphKeys.GLOBAL_VARIABLES)

    def local_variables(self) -> list[Variable]:
        return self.get_collection(GraphKeys.LOCAL_VARIABLES)

    def trainable_variables(self) -> list[Variable]:
        return self.get_collection(GraphKeys.TRAINABLE_VARIABLES)


@export()
class variable_scope:
    def __init__(self, name_or_scope: Any, default_name: Name = None, values: Any = None,
                 initializer: Any = None, regularizer: Any = None, caching_device: Any = None,
                 partitioner: Any = None, custom_getter: Any = None, reuse: Any = None, dtype: Any = None,
                 use_resource: Optional[bool] = None, constraint: Any = None,
                 auxiliary_name_scope: bool = True) -> None:
        if name_or_scope is None and default_name is None:
            raise TypeError("A variable scope needs a name or a default_name.")
        if not isinstance(name_or_scope, (str, VariableScope, type(None))):
            raise TypeError(f"A variable scope is opened by a string or a scope, not {name_or_scope!r}.")
        self._target, self._default_name, self._graph = name_or_scope, default_name, graph_of(values)
        self._settings = _settings(reuse, initializer, regularizer, custom_getter, dtype, use_resource)
        self._opens_name_scope = auxiliary_name_scope

    def __enter__(self) -> VariableScope:
        graph = self._graph or get_default_graph()
        with contextlib.ExitStack() as stack:
            stack.enter_context(graph.as_default())
            if isinstance(self._target, VariableScope):
                guard, found = native.reenter_variable_scope(self._target, self._settings,
                                                             self._opens_name_scope)
            else:
                check_scope_name(graph, self._target if self._opens_name_scope else None)
                guard, found = native.enter_variable_scope(self._target, self._default_name or "",
                                                           self._settings, self._opens_name_scope)
            stack.callback(native.release, guard)
            self._exits = stack.pop_all()
        scope = VariableScope._find(*found)
        if sources.is_recorded_call(1):
            native.report_scope((graph._id, scope.name, True, _reuse_number(scope.reuse)))
        return scope

    def __exit__(self, *error: Any) -> None:
        self._exits.close()


@export()
def variable_op_scope(values: Any, name_or_scope: Any, default_name: Name = None, **settings: Any) -> Any:
    return variable_scope(name_or_scope, default_name, values, **settings)


@export()
def get_variable_scope() -> VariableScope:
    return VariableScope._find(*native.current_variable_scope())


@export()
def get_variable(name: str, *args: Any, custom_getter: Any = None, constraint: Any = None, **kwargs: Any) -> Any:
    unknown = kwargs.keys() - {*_request.__annotations__, "synchronization", "aggregation"}
    if unknown:
        raise TypeError(f"get_variable() got an unexpected keyword argument '{min(unknown)}'")
    with contextlib.ExitStack() as stack:
        if custom_getter is not None:
            stack.enter_context(variable_scope(get_variable_scope(), custom_getter=custom_getter,
                                               auxiliary_name_scope=False))
        variable = native.get_variable(_request(name, *args, **kwargs))
    if constraint is not None:
        variable.constraint = constraint
    return variable


@export()
def get_local_variable(name: str, *args: Any, collections: Any = None, trainable: Any = None,
                       **kwargs: Any) -> Any:
    return get_variable(name, *args, trainable=False,
                        collections=[*(collections or ()), GraphKeys.LOCAL_VARIABLES], **kwargs)


@export()
def no_regularizer(variable: Any) -> None:
    return None


@export()
def enable_resource_variables() -> None:
    get_variable_scope().set_use_resource(True)
