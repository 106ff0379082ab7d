"""Runs a program and notes its calls of the engine. Then it makes each call again with one bad value in it.

Usage: mutate_calls.py PROGRAM SEED. Any exception will do, but the process must live to print the count.
Each call is named on standard error before it is made, so the last line there names one that crashes.
"""
import collections.abc
import contextlib
import enum
import io
import random
import reprlib
import runpy
import sys
import types

import numpy as np
import tensorflow as tf

import _flowstep as native

# These wait for threads, end the process, or are for the debugger and take nothing from a program.
LEFT_ALONE = set("""start_thread current_thread has_ended let_others_move acquire_lock release_lock sleep join_thread
    await_others read_clock follow_signal continue_in_child connect_sources begin_program end_abruptly end_step
    connect_names begin_tracing
    stub print run join_threads wait_for_stop start_runner_thread push_graph release""".split())
CALLS_KEPT = 3


def note_calls(program):
    calls = collections.defaultdict(list)
    functions = {name: value for name, value in vars(native).items()
                 if isinstance(value, types.BuiltinFunctionType)
                 and not name.startswith(("_", "report_", "enter_", "reenter_", "leave_")) and name not in LEFT_ALONE}

    def noting(name):
        def call(*arguments, **keywords):
            # Each op type is a function of its own.
            kept = calls[name, arguments[0] if name == "build_op" else ""]
            if len(kept) < (1 if name == "build_op" else CALLS_KEPT):
                arguments = tuple(list(item) if isinstance(item, collections.abc.Iterator) else item
                                  for item in arguments)
                kept.append((functions["default_graph"](), arguments, keywords))
            return functions[name](*arguments, **keywords)
        return call

    vars(native).update({name: noting(name) for name in functions})
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
        sys.argv = [program]
        runpy.run_path(program, run_name="__main__")
    vars(native).update(functions)
    return calls


def bad_values():
    endless = []
    endless.append(endless)
    with tf.Graph().as_default():
        stranger = tf.ones([2])
    return [[None], [[]], (), {}, "", "word", b"\xff", -1, 0, 7, 2 ** 40, -2 ** 63, 2 ** 70, 0.5, float("nan"), True,
            [-1], [0, 0, 0, 0], [3, -9], endless, object(), lambda *_: None, lambda *_: [], lambda *_: [None],
            np.zeros([0]), np.zeros([0, 2], np.int32), tf.float16, tf.string, tf.resource, tf.TensorShape(None),
            stranger, tf.no_op(), tf.constant(1), tf.constant("text"), tf.zeros([0]), tf.zeros([2, 0, 3]),
            tf.placeholder(tf.float32), tf.placeholder(tf.int32), tf.Variable(1.0),
            tf.IndexedSlices(tf.ones([1]), tf.constant([0]))]


def mutants(value, bad):
    """Copies of the value, each with one part of it replaced."""
    yield from bad()
    if type(value) in (list, tuple):
        for index in range(min(len(value), 16 if isinstance(value, tuple) else 2)):
            for part in mutants(value[index], bad):
                yield type(value)([*value[:index], part, *value[index + 1:]])
    elif type(value) is dict:
        for key in value:
            yield from ({**value, key: part} for part in bad())
    elif isinstance(value, types.SimpleNamespace):
        for name, field in vars(value).items():
            yield from (type(value)(**{**vars(value), name: part}) for part in mutants(field, bad))
    elif isinstance(value, enum.Enum):
        yield from type(value)


def run_if_it_cannot_wait(result):
    """Kernels meet the bad values too."""
    parts = vars(result) if isinstance(result, types.SimpleNamespace) else result
    tensors = [item for item in tf.nest.flatten(parts) if isinstance(item, tf.Tensor)]
    seen, stack = set(), [tensor.op for tensor in tensors]
    while stack and len(seen) < 200:
        op = stack.pop()
        if op not in seen:
            seen.add(op)
            stack += [tensor.op for tensor in op.inputs] + op.control_inputs
    if tensors and not stack and not any(word in op.type for op in seen for word in ("Queue", "Enter", "Iterator")):
        with tf.Session() as sess:
            sess.run(tensors)


def main(program, seed):
    chance = random.Random(seed)
    count = 0
    pools = {}
    for (name, op_type), calls in note_calls(program).items():
        for graph, arguments, keywords in calls:
            graph._unsafe_unfinalize()
            with graph.as_default():
                pool = pools[graph] = pools.get(graph) or bad_values()
                for key, value in [*enumerate(arguments), *keywords.items()]:
                    for mutant in mutants(value, lambda: [None, [], *chance.sample(pool, 4)]):
                        count += 1
                        print(name, op_type, key, reprlib.repr(mutant), file=sys.stderr)
                        by_position = [mutant if index == key else item for index, item in enumerate(arguments)]
                        by_keyword = {word: mutant if word == key else item for word, item in keywords.items()}
                        with contextlib.suppress(Exception):
                            run_if_it_cannot_wait(getattr(native, name)(*by_position, **by_keyword))
    print(count, "bad calls")


main(sys.argv[1], int(sys.argv[2]))
