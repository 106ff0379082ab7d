"""Variable scopes, and `get_variable`."""
import contextlib
import functools
import threading
from typing import Any, Optional

import _flowstep as native
from flowstep_host import sources
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.graphs import check_scope_name, get_default_graph, graph_of
from tensorflow._api.variable_objects import Variable, VariableAggregation, VariableSynchronization, check_training
from tensorflow._api.variable_store import (AUTO_REUSE, REUSE_MODES, engine_reuse, find_or_create, is_value,
                                            takes_keyword)

# What a scope takes over from the one that it is opened in or from. A constraint is not handed down.
INHERITED = "_initializer", "_regularizer", "_caching_device", "_custom_getter", "_dtype", "_partitioner"


def _read_only(attribute: str) -> Any:
    return property(lambda scope: getattr(scope, attribute))


@export()
class VariableScope:
    # The engine keeps these four. Programs are known to assign to them, above all to `_reuse`.
    _name = property(native.scope_name, native.set_scope_name)
    _name_scope = property(native.scope_original_name, native.set_scope_original_name)
    _reuse = property(lambda scope: REUSE_MODES[native.scope_reuse(scope)],
                      lambda scope, reuse: native.set_scope_reuse(scope, engine_reuse(reuse)))
    _use_resource = property(native.scope_is_resource, native.set_scope_is_resource)
    _initializer: Any = None
    _regularizer: Any = None
    _caching_device: Any = None
    _custom_getter: Any = None
    _constraint: Any = None
    _partitioner: Any = None
    _dtype: Any = dtypes.float32
    # The line that has turned reuse on, and whether that was for a block only.
    _reuse_start: Optional[tuple[native.SourceLine, bool]] = None

    name, original_name_scope, reuse, use_resource = map(_read_only, "_name _name_scope _reuse _use_resource".split())
    initializer, regularizer, caching_device, custom_getter, dtype, partitioner = map(_read_only, INHERITED)
    constraint = _read_only("_constraint")

    def __init__(self, reuse: Any, name: str = "", initializer: Any = None, regularizer: Any = None,
                 caching_device: Any = None, partitioner: Any = None, custom_getter: Any = None, name_scope: str = "",
                 dtype: Any = dtypes.float32, use_resource: Optional[bool] = None, constraint: Any = None) -> None:
        self._handle = native.create_variable_scope()
        self._identity = native.scope_identity(self._handle)
        self._name, self._name_scope, self._reuse, self._use_resource = name, name_scope, reuse, use_resource
        self._initializer, self._regularizer, self._caching_device = initializer, regularizer, caching_device
        self._custom_getter, self._dtype, self._constraint = custom_getter, dtype, constraint
        self._partitioner = partitioner

    @classmethod
    def _opened(cls, handle: native.VariableScopeHandle, source: Optional["VariableScope"]) -> "VariableScope":
        """The object for a scope that the engine has opened."""
        scope = cls.__new__(cls)
        scope._handle, scope._identity = handle, native.scope_identity(handle)
        vars(scope).update({attribute: getattr(source or cls, attribute) for attribute in (*INHERITED, "_reuse_start")})
        return scope

    def __reduce__(self) -> tuple:
        """A copy gets a scope of its own in the engine."""
        return VariableScope, (self.reuse, self.name, self.initializer, self.regularizer, self.caching_device,
                               self.partitioner, self.custom_getter, self.original_name_scope, self.dtype,
                               self.use_resource, self.constraint)

    def reuse_variables(self) -> None:
        self._reuse, self._reuse_start = True, self._reuse_start or (native.users_line(), False)
        if sources.is_recorded_call(1):
            native.report_reuse(native.ReuseTurnedOn(graph=get_default_graph()._id, path=self.name))

    def set_initializer(self, initializer: Any) -> None:
        self._initializer = initializer

    def set_regularizer(self, regularizer: Any) -> None:
        self._regularizer = regularizer

    def set_custom_getter(self, custom_getter: Any) -> None:
        self._custom_getter = custom_getter

    def set_dtype(self, dtype: Any) -> None:
        self._dtype = dtype

    def set_use_resource(self, use_resource: bool) -> None:
        self._use_resource = use_resource

    def set_caching_device(self, caching_device: Any) -> None:
        self._caching_device = caching_device

    def set_partitioner(self, partitioner: Any) -> None:
        self._partitioner = partitioner

    def get_collection(self, name: str) -> list[Any]:
        return get_collection(name, self.name and self.name + "/")

    def global_variables(self) -> list[Variable]:
        return self.get_collection(GraphKeys.GLOBAL_VARIABLES)

    def local_variables(self) -> list[Variable]:
        return self.get_collection(GraphKeys.LOCAL_VARIABLES)

    def trainable_variables(self) -> list[Variable]:
        return self.get_collection(GraphKeys.TRAINABLE_VARIABLES)


class _OpenScopes(threading.local):
    """One thread's scopes on one graph, the root first. The graph holds it, so both are freed together."""

    def __init__(self) -> None:
        self.scopes: list[VariableScope] = []


def _open_scopes() -> list[VariableScope]:
    state = vars(get_default_graph())
    if "_variable_scopes" not in state:
        state["_variable_scopes"] = _OpenScopes()
    return state["_variable_scopes"].scopes


@export()
def get_variable_scope() -> VariableScope:
    scopes = _open_scopes()
    handle = native.current_variable_scope()
    if scopes and scopes[-1]._identity == native.scope_identity(handle):
        return scopes[-1]
    # It is the root, or one that the engine's library has opened for itself.
    scope = VariableScope._opened(handle, scopes[-1] if scopes else None)
    if not scopes and not scope.name:
        scopes.append(scope)
    return scope


def _chained(inner: Any, outer: Any) -> Any:
    """The inner getter is handed the outer one as the way to the real one."""
    if inner is None or outer is None:
        return inner
    return lambda getter, *args, **kwargs: inner(functools.partial(outer, getter), *args, **kwargs)


@export()
class variable_scope:
    def __init__(self, name_or_scope: Any, default_name: Name = None, values: Any = None,
                 initializer: Any = None, regularizer: Any = None, caching_device: Any = None,
                 partitioner: Any = None, custom_getter: Any = None, reuse: Any = None, dtype: Any = None,
                 use_resource: Optional[bool] = None, constraint: Any = None,
                 auxiliary_name_scope: bool = True) -> None:
        if name_or_scope is None and default_name is None:
            raise TypeError("A variable scope needs a name or a default_name.")
        if not (reuse is None or reuse is AUTO_REUSE or isinstance(reuse, bool)):
            raise ValueError(f"reuse must be True, False, None or tf.AUTO_REUSE, not {reuse!r}.")
        if not isinstance(auxiliary_name_scope, bool):
            raise TypeError(f"auxiliary_name_scope must be True or False, not {auxiliary_name_scope!r}.")
        self._target, self._graph = name_or_scope, graph_of(values) or get_default_graph()
        self._default_name = (default_name or "") if name_or_scope is None else ""
        self._engine_settings = native.VariableSettings(reuse=engine_reuse(reuse or False), is_resource=use_resource)
        self._settings = {"_initializer": initializer, "_regularizer": regularizer, "_caching_device": caching_device,
                          "_dtype": dtype, "_constraint": constraint, "_partitioner": partitioner,
                          "_reuse_start": (native.users_line(), True) if reuse is True else None}
        self._custom_getter, self._opens_name_scope = custom_getter, auxiliary_name_scope
        self._first_scope: Optional[VariableScope] = None
        self._entries: list[tuple[VariableScope, contextlib.ExitStack]] = []

    def __enter__(self) -> VariableScope:
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._graph.as_default())
            source = self._target if isinstance(self._target, VariableScope) else get_variable_scope()
            guard = self._open_in_engine()
            stack.callback(native.release, guard)
            scope = VariableScope._opened(native.entered_variable_scope(guard), source)
            settings = {**self._settings, "_custom_getter": _chained(self._custom_getter, source.custom_getter)}
            vars(scope).update({attribute: value for attribute, value in settings.items() if value is not None})
            if self._first_scope is not None:
                self._resume(scope, self._first_scope)
            self._first_scope = self._first_scope or scope
            _open_scopes().append(scope)
            stack.callback(_open_scopes().pop)
            self._entries.append((scope, stack.pop_all()))
        if sources.is_recorded_call(1):
            native.report_scope(native.ScopeEntered(graph=self._graph._id, path=scope.name, is_variable_scope=True,
                                                    reuse=native.scope_reuse(scope)))
        return scope

    def _open_in_engine(self) -> native.InVariableScopeHandle:
        if isinstance(self._target, VariableScope):
            get_variable_scope()  # The root must be in the list before any other scope is.
            return native.reenter_variable_scope(self._target, self._engine_settings, self._opens_name_scope)
        if not isinstance(self._target, (str, type(None))):
            raise TypeError(f"A variable scope is opened by a string or a scope, not {self._target!r}.")
        check_scope_name(self._graph, self._target if self._opens_name_scope else None)
        return native.enter_variable_scope(self._target, self._default_name, self._engine_settings,
                                           self._opens_name_scope)

    def _resume(self, scope: VariableScope, first: VariableScope) -> None:
        """Entering this object again opens the same scope, so a default name is not numbered anew."""
        scope._name_scope = first._name_scope
        if self._target is None:
            scope._name = first.name

    def __exit__(self, *_error: Any) -> None:
        scope, exits = self._entries[-1]
        is_innermost = native.scope_identity(native.current_variable_scope()) == scope._identity
        if not is_innermost and get_default_graph() is self._graph:
            raise RuntimeError(f"The variable scope '{scope.name}' cannot close while one inside it is open.")
        self._entries.pop()
        exits.close()


@export()
def variable_op_scope(values: Any, name_or_scope: Any, default_name: Name = None, initializer: Any = None,
                      regularizer: Any = None, caching_device: Any = None, partitioner: Any = None,
                      custom_getter: Any = None, reuse: Any = None, dtype: Any = None,
                      use_resource: Optional[bool] = None, constraint: Any = None) -> Any:
    return variable_scope(name_or_scope, default_name, values, initializer, regularizer, caching_device, partitioner,
                          custom_getter, reuse, dtype, use_resource, constraint)


@export()
def get_variable(name: str, shape: Any = None, dtype: Any = None, initializer: Any = None, regularizer: Any = None,
                 trainable: Optional[bool] = None, collections: Any = None, caching_device: Any = None,
                 partitioner: Any = None, validate_shape: bool = True, use_resource: Optional[bool] = None,
                 custom_getter: Any = None, constraint: Any = None,
                 synchronization: Any = VariableSynchronization.AUTO,
                 aggregation: Any = VariableAggregation.NONE) -> Any:
    scope = get_variable_scope()
    inheritable = {"dtype": dtype, "initializer": initializer, "regularizer": regularizer, "constraint": constraint,
                   "caching_device": caching_device, "use_resource": use_resource, "custom_getter": custom_getter,
                   "partitioner": partitioner}
    request = {key: getattr(scope, key) if value is None else value for key, value in inheritable.items()}
    request.update(zip(("trainable", "synchronization", "aggregation"),
                       check_training(trainable, synchronization, aggregation)))
    request.update(name=scope.name + "/" + name if scope.name else name, shape=shape, reuse=scope.reuse,
                   dtype=getattr(request["dtype"], "base_dtype", request["dtype"]), collections=collections,
                   validate_shape=validate_shape)
    getter = request.pop("custom_getter")
    with get_default_graph().name_scope(None):
        if dtype is not None and is_value(initializer):
            if (actual := native.convert(initializer, None, None).dtype.base_dtype) != dtype:
                raise ValueError(f"Variable {request['name']} is to be {dtype!r}, but its initial value is {actual!r}.")
        if getter is None:
            return find_or_create(**request)
        if not callable(getter):
            raise ValueError(f"A custom_getter must be a function, not {getter!r}.")
        if not takes_keyword(getter, "constraint"):
            del request["constraint"]
        return getter(getter=find_or_create, **request)


@export()
def get_local_variable(name: str, shape: Any = None, dtype: Any = None, initializer: Any = None,
                       regularizer: Any = None, trainable: bool = False, collections: Any = None,
                       caching_device: Any = None, partitioner: Any = None, validate_shape: bool = True,
                       use_resource: Optional[bool] = None, custom_getter: Any = None, constraint: Any = None,
                       synchronization: Any = VariableSynchronization.AUTO,
                       aggregation: Any = VariableAggregation.NONE) -> Any:
    return get_variable(name, shape, dtype, initializer, regularizer, False,
                        [*(collections or ()), GraphKeys.LOCAL_VARIABLES], caching_device, partitioner,
                        validate_shape, use_resource, custom_getter, constraint, synchronization, aggregation)


@export()
def no_regularizer(_: Any) -> None:
    return None
