"""`tf.nest`: the functions of `nest` with TensorFlow's parameters."""
from typing import Any, Callable

from tensorflow._api import nest
from tensorflow._api.exports import export


def _branches(expand_composites: bool) -> Callable[[Any], bool]:
    return nest.is_sequence_or_composite if expand_composites else nest.is_sequence


@export("nest. nest.is_sequence")
def is_nested(seq: Any) -> bool:
    return nest.is_sequence(seq)


@export("nest.")
def flatten(structure: Any, expand_composites: bool = False) -> list[Any]:
    return nest.flatten(structure, _branches(expand_composites))


@export("nest.")
def pack_sequence_as(structure: Any, flat_sequence: Any, expand_composites: bool = False) -> Any:
    if not nest.is_sequence(flat_sequence):
        raise TypeError(f"flat_sequence must be a list or a tuple, not {flat_sequence!r}.")
    return nest.pack_sequence_as(structure, flat_sequence, _branches(expand_composites))


@export("nest.")
def assert_same_structure(nest1: Any, nest2: Any, check_types: bool = True, expand_composites: bool = False) -> None:
    nest.assert_same_structure(nest1, nest2, check_types, _branches(expand_composites))


@export("nest.")
def map_structure(func: Callable[..., Any], *structure: Any, check_types: bool = True,
                  expand_composites: bool = False, **unknown: Any) -> Any:
    if not callable(func):
        raise TypeError(f"func must be a function, not {func!r}.")
    if unknown or not structure:
        raise ValueError("map_structure takes at least one structure, and no keywords but check_types and "
                         "expand_composites.")
    return nest.map_structure(func, *structure, check_types=check_types, is_branch=_branches(expand_composites))


@export("nest.")
def flatten_up_to(shallow_tree: Any, input_tree: Any, check_types: bool = True,
                  expand_composites: bool = False) -> list[Any]:
    if not _branches(expand_composites)(shallow_tree):
        return [input_tree]
    if not _branches(expand_composites)(input_tree):
        raise TypeError(f"{input_tree!r} is no sequence, as {shallow_tree!r} is.")
    if check_types:
        nest.check_kinds(shallow_tree, input_tree)
    outers, inners = nest.children(shallow_tree), nest.children(input_tree)
    if len(outers) != len(inners):
        raise ValueError(f"{input_tree!r} does not have the structure of {shallow_tree!r}.")
    return [leaf for outer, inner in zip(outers, inners)
            for leaf in flatten_up_to(outer, inner, check_types, expand_composites)]
