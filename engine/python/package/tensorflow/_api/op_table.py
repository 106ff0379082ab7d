"""Functions that build one op each, declared by their parameters alone."""
import collections
import functools
import inspect
import itertools
import keyword
from typing import Any, Callable

import _flowstep as native
from tensorflow._api.exports import SYMBOLS, Lazy, Name, Value, export

_outline_of = functools.cache(native.outline_of)


def build(op_type: str, inputs: list[Value], name: Name = None, **attributes: Any) -> Any:
    """Gives the op if it has no outputs, a single output by itself, and else a list."""
    op = native.build_op(op_type, inputs, attributes, name)
    if len(op._outputs) == 1 and not _outline_of(op_type).gives_one_list:
        return op._outputs[0]
    return op.outputs or op


def flag(**argument: Any) -> bool:
    """The value of an argument that becomes a bool attribute, as in `flag(keepdims=keepdims)`. None is False."""
    (name, value), = argument.items()
    if value is not None and not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def op(places: str, op_type: str, required: str, /, rename: str = "", result: Any = None,
       **optional: Any) -> Callable[..., Any]:
    """Declares the function. Its first parameters are the op's inputs, unless they have the inputs'
    names, and the others are attributes. `rename` has pairs "parameter=attribute". A `result` is a
    named tuple for the outputs."""
    optional.setdefault("name", None)
    parameters = required.split() + list(optional)
    meanings = dict(pair.split("=") for pair in rename.split())
    public_name = places.split()[0].rpartition(".")[2]

    def function(*args: Any, **kwargs: Any) -> Any:
        given = {**optional, **dict(zip(parameters, args)), **kwargs}
        if given.keys() != set(parameters) or len(args) > len(parameters) or kwargs.keys() & parameters[:len(args)]:
            raise TypeError(f"{public_name}() takes the arguments {', '.join(parameters)}, and needs "
                            f"the first {len(parameters) - len(optional)}.")
        values = {meanings.get(key, key): given[key] for key in parameters}
        name = values.pop("name")
        outline = _outline_of(op_type)
        unnamed = (key for key in list(values) if key not in outline.inputs and key not in outline.attributes)
        inputs = [values.pop(key if key in values else next(unnamed)) for key in outline.inputs]
        built = build(op_type, inputs, name, **values)
        return result(*built) if result else built

    function.__name__ = function.__qualname__ = public_name
    vars(function)["__signature__"] = inspect.Signature([
        inspect.Parameter(key, inspect.Parameter.POSITIONAL_OR_KEYWORD,
                          default=optional.get(key, inspect.Parameter.empty)) for key in parameters])
    return export(places)(function)


def ops(prefixes: str, required: str, table: str, **optional: Any) -> None:
    """Declares many with the same parameters. An entry is "function=OpType", or the function alone
    where the op's type is that name in camel case."""
    for entry in table.split():
        name, _, op_type = entry.partition("=")
        op(" ".join((prefix + name).lstrip(".") for prefix in prefixes.split()),
           op_type or name.title().replace("_", ""), required, **optional)


def _raw_op(op_type: str) -> Callable[..., Any]:
    declared = native.declaration_of(op_type)
    input_names, output_names = [spec.name for spec in declared.inputs], [spec.name for spec in declared.outputs]
    defaults = {spec.name: spec.default_value for spec in declared.attributes}
    inferred = {attribute for spec in declared.inputs for attribute in (spec.type_attr, spec.count_attr)}
    meanings = {native.keyword_for(op_type, key) + "_" * keyword.iskeyword(key): key
                for key in [*input_names, *defaults] if key in input_names or key not in inferred}
    required = {word for word, key in meanings.items() if key in input_names or defaults[key] is None}

    def function(*, name: Name = None, **given: Any) -> Any:
        if unknown := given.keys() - meanings.keys():
            raise TypeError(f"{op_type} has no argument '{min(unknown)}'. It takes {', '.join(meanings)} and name.")
        if missing := required - given.keys():
            raise TypeError(f"{op_type} needs the argument '{min(missing)}'.")
        arguments = {meanings[word]: value for word, value in given.items()}
        inputs = [arguments.pop(key) for key in input_names]
        if len(output_names) < 2:
            return build(op_type, inputs, name, **arguments)
        op = native.build_op(op_type, inputs, arguments, name)
        rest = iter(op.outputs)
        results = [next(rest) if size < 0 else list(itertools.islice(rest, size))
                   for size in native.output_list_sizes(op)]
        named: Any = collections.namedtuple
        return named(op_type, output_names, rename=True)(*results)
    return function


for _type in native.op_types():
    SYMBOLS["raw_ops." + _type] = Lazy(functools.partial(_raw_op, _type))
