"""Functions that make their variables on the first call, and share them on later ones."""
import functools
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import dtypes, variables
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.variable_scopes import variable_scope


def _collected(key: str) -> Any:
    return property(lambda self: get_collection(key, self.variable_scope_name) if self._has_variables else [])


class Template:
    def __init__(self, name: str, func: Callable[..., Any], creates_scope_now: bool, unique_name: Name,
                 custom_getter: Any) -> None:
        if name is None:
            raise ValueError("A template needs a name.")
        self.name, self.func = name, func
        self.variable_scope: Any = None
        self._first_scope = functools.partial(variable_scope, unique_name, name, custom_getter=custom_getter)
        self._has_begun = self._has_variables = False
        if creates_scope_now:
            own_name = unique_name or native.unique_scope_name(name)
            # As in TensorFlow, a scope that is made early does not take over its parent's dtype.
            with variable_scope(own_name, custom_getter=custom_getter, dtype=dtypes.float32,
                                auxiliary_name_scope=False) as self.variable_scope:
                self.variable_scope._name_scope = own_name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        with (variable_scope(self.variable_scope, reuse=self._has_begun) if self.variable_scope
              else self._first_scope()) as scope:
            self.variable_scope = self.variable_scope or scope
            if self._has_variables:
                return self._call_again(args, kwargs)
            if self._has_begun:  # It calls itself during its first call.
                return self.func(*args, **kwargs)
            self._has_begun = True
            try:
                result = self.func(*args, **kwargs)
                self._has_variables = True
            finally:
                self._has_begun = self._has_variables
            return result

    def _call_again(self, args: tuple, kwargs: dict[str, Any]) -> Any:
        trainable_before = len(variables.trainable_variables())
        result = self.func(*args, **kwargs)
        if new := variables.trainable_variables()[trainable_before:]:
            raise ValueError(f"A later call of the template {self.name} made the trainable variable "
                             f"{new[0].name}. Use tf.get_variable in it, not tf.Variable.")
        return result

    @property
    def variable_scope_name(self) -> Name:
        name = self.variable_scope and self.variable_scope.name
        return name and name.removesuffix("/") + "/"

    global_variables = _collected(GraphKeys.GLOBAL_VARIABLES)
    local_variables = _collected(GraphKeys.LOCAL_VARIABLES)
    trainable_variables = trainable_weights = _collected(GraphKeys.TRAINABLE_VARIABLES)
    variables = weights = property(lambda self: self.global_variables + self.local_variables)

    @property
    def non_trainable_variables(self) -> list[Any]:
        trainable = set(self.trainable_variables)
        return [variable for variable in self.global_variables if variable not in trainable]

    non_trainable_weights = non_trainable_variables


@export()
def make_template(name_: str, func_: Callable[..., Any], create_scope_now_: bool = False,
                  unique_name_: Name = None, custom_getter_: Any = None, **kwargs: Any) -> Template:
    func: Any = functools.partial(func_, **kwargs) if kwargs else func_
    return Template(name_, func, create_scope_now_, unique_name_, custom_getter_)
