"""Moves the names that a file holds into a name scope, and out of one."""
import re
from typing import Any, Callable

from tensorflow._api import messages
from tensorflow._api.exports import Name, export


def with_scope(name: str, scope: Name) -> str:
    return f"{scope.removesuffix('/')}/{name}" if scope else name


def without_scope(name: str, scope: Name) -> str:
    """It may be the name of a control input or of a colocated op."""
    return re.sub(rf"^(\^|loc:@|){re.escape(scope.removesuffix('/'))}/+", r"\1", name) if scope else name


export("contrib.framework.strip_name_scope")(lambda name, export_scope: without_scope(name, export_scope))


@export("contrib.framework.")
def prepend_name_scope(name: str, import_scope: Name) -> str:
    return re.sub(r"^(\^|loc:@|)(.*)", lambda parts: parts[1] + with_scope(parts[2], import_scope), name)


def rename_all(message: Any, rename: Callable[[str, Name], str], scope: Name) -> Any:
    """Gives a copy of a message in which every string is a name, as in a SaverDef, with each renamed."""
    renamed = type(message)()
    renamed.CopyFrom(message)
    _rename_in_place(renamed, lambda name: rename(name, scope))
    return renamed


def _rename_in_place(message: Any, rename: Callable[[str], str]) -> None:
    for field, value in message.ListFields():
        is_list = messages.is_repeated(field)
        if field.type == field.TYPE_STRING and is_list:
            value[:] = list(map(rename, value))
        elif field.type == field.TYPE_STRING:
            setattr(message, field.name, rename(value))
        elif field.message_type and field.message_type.GetOptions().map_entry:
            pairs = {rename(key): rename(item) for key, item in value.items()}
            value.clear()
            value.update(pairs)
        elif field.message_type:
            for inner in value if is_list else [value]:
                _rename_in_place(inner, rename)
