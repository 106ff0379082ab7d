"""Nested lists, tuples and dicts."""
from collections.abc import Mapping
from typing import Any, Callable, Iterable, Iterator

from tensorflow._api.exports import export


@export("nest. nest.is_nested")
def is_sequence(seq: Any) -> bool:
    return isinstance(seq, (list, tuple, Mapping))


def children(structure: Any) -> list[Any]:
    return [structure[key] for key in sorted(structure)] if isinstance(structure, Mapping) else list(structure)


def like_mapping(mapping: Any, pairs: list[tuple[Any, Any]]) -> Any:
    factory = [mapping.default_factory] if hasattr(mapping, "default_factory") else []
    return type(mapping)(*factory, pairs)


def like(structure: Any, items: Iterable[Any]) -> Any:
    """A container of the same kind, with other children."""
    kind: Any = type(structure)
    if isinstance(structure, Mapping):
        by_key = dict(zip(sorted(structure), items))
        return like_mapping(structure, [(key, by_key[key]) for key in structure])
    return kind(*items) if hasattr(structure, "_fields") else kind(items)


@export("nest.")
def flatten(structure: Any, is_branch: Callable[[Any], bool] = is_sequence) -> list[Any]:
    if not is_branch(structure):
        return [structure]
    return [leaf for child in children(structure) for leaf in flatten(child, is_branch)]


@export("nest.")
def pack_sequence_as(structure: Any, flat_sequence: Any, is_branch: Callable[[Any], bool] = is_sequence) -> Any:
    def pack(part: Any, leaves: Iterator[Any]) -> Any:
        if not is_branch(part):
            return next(leaves)
        return like(part, [pack(child, leaves) for child in children(part)])

    wanted = len(flatten(structure, is_branch))
    if wanted != len(flat_sequence):
        raise ValueError(f"The structure has {wanted} element(s), but {len(flat_sequence)} were given.")
    return pack(structure, iter(flat_sequence))


@export("nest.")
def flatten_up_to(shallow_tree: Any, input_tree: Any, is_branch: Callable[[Any], bool] = is_sequence) -> list:
    if not is_branch(shallow_tree):
        return [input_tree]
    if not is_sequence(input_tree) or len(input_tree) != len(shallow_tree):
        raise ValueError(f"{input_tree!r} does not have the structure of {shallow_tree!r}.")
    return [leaf for outer, inner in zip(children(shallow_tree), children(input_tree))
            for leaf in flatten_up_to(outer, inner, is_branch)]


@export("nest.")
def assert_same_structure(nest1: Any, nest2: Any, check_types: bool = True) -> None:
    for first, second in (nest1, nest2), (nest2, nest1):
        flatten_up_to(first, second)


@export("nest.")
def map_structure(func: Callable[..., Any], *structure: Any, check_types: bool = True) -> Any:
    for other in structure[1:]:
        assert_same_structure(structure[0], other)
    return pack_sequence_as(structure[0], [func(*leaves) for leaves in zip(*map(flatten, structure))])


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, (list, tuple)) else [value]


class Items(list):
    """A list of tensors whose items are converted one by one, and not as the rows of one array."""
