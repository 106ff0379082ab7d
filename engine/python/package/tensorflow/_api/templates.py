"""Functions that make their variables on the first call, and share them on later ones."""
import functools
from typing import Any, Callable

from tensorflow._api import variables
from tensorflow._api.exports import Name, export
from tensorflow._api.variable_scopes import variable_scope


class Template:
    def __init__(self, name: str, func: Callable[..., Any], creates_scope_now: bool, unique_name: Name,
                 custom_getter: Any) -> None:
        if name is None:
            raise ValueError("A template needs a name.")
        self.name, self.func = name, func
        self.variable_scope: Any = None
        self._first_scope = functools.partial(variable_scope, unique_name, name, custom_getter=custom_getter)
        self._has_variables = False
        if creates_scope_now:
            with self._first_scope(auxiliary_name_scope=False) as self.variable_scope:
                pass

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        trainable_before = len(variables.trainable_variables())
        with (variable_scope(self.variable_scope, reuse=self._has_variables) if self.variable_scope
              else self._first_scope()) as scope:
            self.variable_scope = self.variable_scope or scope
            result = self.func(*args, **kwargs)
        if self._has_variables and (new := variables.trainable_variables()[trainable_before:]):
            raise ValueError(f"A later call of the template {self.name} made the trainable variable "
                             f"{new[0].name}. Use tf.get_variable in it, not tf.Variable.")
        self._has_variables = True
        return result

    @property
    def variable_scope_name(self) -> Name:
        return self.variable_scope and self.variable_scope.name + "/"

    @property
    def global_variables(self) -> list[Any]:
        return self.variable_scope.global_variables() if self._has_variables else []

    @property
    def local_variables(self) -> list[Any]:
        return self.variable_scope.local_variables() if self._has_variables else []

    @property
    def trainable_variables(self) -> list[Any]:
        return self.variable_scope.trainable_variables() if self._has_variables else []

    @property
    def variables(self) -> list[Any]:
        return self.global_variables + self.local_variables


@export()
def make_template(name_: str, func_: Callable[..., Any], create_scope_now_: bool = False,
                  unique_name_: Name = None, custom_getter_: Any = None, **kwargs: Any) -> Template:
    return Template(name_, functools.partial(func_, **kwargs), create_scope_now_, unique_name_, custom_getter_)
