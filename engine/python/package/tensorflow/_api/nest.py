"""Nested lists, tuples and dicts. `is_branch` tells what counts as one; `public_nest` has `tf.nest`."""
from collections.abc import Mapping, Sequence
from typing import Any, Callable, Iterable, Iterator


def is_sequence(seq: Any) -> bool:
    return isinstance(seq, (list, tuple, Mapping)) or (
        isinstance(seq, Sequence) and not isinstance(seq, (str, bytes)))


def is_composite(value: Any) -> bool:
    """Whether it is made of several tensors, as IndexedSlices and sparse tensors are."""
    return hasattr(value, "_components")


def is_sequence_or_composite(value: Any) -> bool:
    return is_sequence(value) or is_composite(value)


def children(structure: Any) -> list[Any]:
    if isinstance(structure, Mapping):
        return [structure[key] for key in sorted(structure)]
    return structure._components() if is_composite(structure) else list(structure)


def like(structure: Any, items: Iterable[Any]) -> Any:
    """A container of the same kind, with other children."""
    kind: Any = type(structure)
    if isinstance(structure, Mapping):
        by_key = dict(zip(sorted(structure), items))
        factory = [structure.default_factory] if hasattr(structure, "default_factory") else []
        return kind(*factory, [(key, by_key[key]) for key in structure])
    if hasattr(structure, "_fields") or is_composite(structure):
        return kind(*items)
    return list(items) if kind is range else kind(items)


def flatten(structure: Any, is_branch: Callable[[Any], bool] = is_sequence) -> list[Any]:
    if not is_branch(structure):
        return [structure]
    return [leaf for child in children(structure) for leaf in flatten(child, is_branch)]


def pack_sequence_as(structure: Any, flat_sequence: Any, is_branch: Callable[[Any], bool] = is_sequence) -> Any:
    def pack(part: Any, leaves: Iterator[Any]) -> Any:
        if not is_branch(part):
            return next(leaves)
        return like(part, [pack(child, leaves) for child in children(part)])

    wanted = len(flatten(structure, is_branch))
    if wanted != len(flat_sequence):
        raise ValueError(f"The structure has {wanted} element(s), but {len(flat_sequence)} were given.")
    return pack(structure, iter(flat_sequence))


def flatten_up_to(shallow_tree: Any, input_tree: Any, is_branch: Callable[[Any], bool] = is_sequence) -> list:
    if not is_branch(shallow_tree):
        return [input_tree]
    if not is_sequence(input_tree) or len(input_tree) != len(shallow_tree):
        raise ValueError(f"{input_tree!r} does not have the structure of {shallow_tree!r}.")
    if isinstance(shallow_tree, Mapping) and isinstance(input_tree, Mapping):
        check_kinds(shallow_tree, input_tree)
    return [leaf for outer, inner in zip(children(shallow_tree), children(input_tree))
            for leaf in flatten_up_to(outer, inner, is_branch)]


def check_kinds(first: Any, second: Any) -> None:
    """Fails unless two containers are of one kind, and dicts have the same keys."""
    if hasattr(first, "_fields") and hasattr(second, "_fields"):
        are_alike = (type(first).__name__, first._fields) == (type(second).__name__, second._fields)
    else:
        are_alike = type(first) is type(second) or any(
            isinstance(first, kind) and isinstance(second, kind) for kind in (list, Mapping))
    if not are_alike:
        raise TypeError(f"One structure has a {type(first).__name__} where the other has a {type(second).__name__}.")
    if isinstance(first, Mapping) and set(first) != set(second):
        raise ValueError(f"One structure has the keys {sorted(first)} where the other has {sorted(second)}.")


def assert_same_structure(nest1: Any, nest2: Any, check_types: bool = True,
                          is_branch: Callable[[Any], bool] = is_sequence) -> None:
    if is_branch(nest1) != is_branch(nest2):
        raise ValueError(f"{nest1!r} does not have the structure of {nest2!r}.")
    if not is_branch(nest1):
        return
    if check_types or is_composite(nest1) or is_composite(nest2):
        check_kinds(nest1, nest2)
    firsts, seconds = children(nest1), children(nest2)
    if len(firsts) != len(seconds):
        raise ValueError(f"{nest1!r} does not have the structure of {nest2!r}.")
    for first, second in zip(firsts, seconds):
        assert_same_structure(first, second, check_types, is_branch)


def map_structure(func: Callable[..., Any], *structure: Any, check_types: bool = True,
                  is_branch: Callable[[Any], bool] = is_sequence) -> Any:
    for other in structure[1:]:
        assert_same_structure(structure[0], other, check_types, is_branch)
    rows = zip(*(flatten(one, is_branch) for one in structure))
    return pack_sequence_as(structure[0], [func(*leaves) for leaves in rows], is_branch)


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, (list, tuple)) else [value]


class Items(list):
    """A list of tensors whose items are converted one by one, and not as the rows of one array."""
