"""Command-line flags, tf.app.run, where logs come from, and tf.test.TestCase."""
import collections
import logging
import random
import sys
import unittest

import numpy as np
import tensorflow.compat.v1 as tf

flags = tf.flags


def show(title, action):
    try:
        print(title, repr(action()))
    except Exception as error:
        print(title, type(error).__name__)


def defined():
    values = flags.FlagValues()
    flags.DEFINE_string("name", None, "", values, short_name="n")
    flags.DEFINE_integer("count", 2, "", 1, 20, values)
    flags.DEFINE_float("rate", 1, "", upper_bound=1, flag_values=values)
    flags.DEFINE_bool("fast", 1, "", values)
    flags.DEFINE_list("items", "a, b", "", values)
    flags.DEFINE_enum("mode", "on", ["on", "off"], "", values, case_sensitive=False)
    return values


with open("more", "w") as file:
    file.write("# A comment\n--count=7\n\n--name=two words\n")
for line in ("", "-n x --count 0x10 rest", "--count=0", "--count=1.5", "--rate=2", "--rate=-1e-3", "--nofast",
             "--fast=F", "--fast no", "--fast=maybe", "--nofast=1", '--items=x,"y,z"', "--items=", "--mode=OFF",
             "--mode=other", "--name", "--other=1", "--other --undefok=other", "---count=3", "- -- --count=3",
             "--flagfile=more --rate 0", "--flagfile absent"):
    for known_only in False, True:
        values = defined()
        show(line, lambda: (values(["program"] + line.split(), known_only), sorted(values.flag_values_dict().items())))
values = defined()
show("before parsing", lambda: values.count)
values(["program"])
for name, value in ("count", 5), ("count", 50), ("other", 1):
    show("set", lambda: (setattr(values, name, value), values.count))
print(len(values), "count" in values, dir(values), values["count"].default, values["count"].present)
for define, default in [(flags.DEFINE_string, 3), (flags.DEFINE_integer, 1e4), (flags.DEFINE_integer, True),
                        (flags.DEFINE_integer, "12"), (flags.DEFINE_float, "1"), (flags.DEFINE_bool, 2),
                        (flags.DEFINE_list, [1]), (flags.DEFINE_list, (1,))]:
    show("default %r" % (default,), lambda: define("x", default, "", flag_values=flags.FlagValues()).default)
show("twice", lambda: flags.DEFINE_string("name", "", "", values))
show("overridden", lambda: flags.DEFINE_string("name", "new", "", values, allow_override=True).value)
show("unknown option", lambda: flags.DEFINE_string("x", "", "", values, unheard=1))
flags.DEFINE_string("needed", None, "", values, required=True)
show("required", lambda: values(["program"]))
show("undefined and required", lambda: flags.mark_flag_as_required("absent"))

flags.DEFINE_integer(flag_name="steps", default_value=1, docstring="")
sys.argv[1:] = ["--unknown"]
show("unknown on first use", lambda: flags.FLAGS.steps)
sys.argv[1:] = ["--steps=3"]
flags.FLAGS.steps = 2
show("set before first use", lambda: flags.FLAGS.steps)


class Origins(logging.Handler):
    def emit(self, record):
        print(record.levelname, record.funcName, record.getMessage())


def main(argv):
    print(argv, flags.FLAGS.steps, tf.logging.get_verbosity())
    tf.get_logger().addHandler(Origins())
    tf.logging.debug("hidden")
    tf.logging.info("%d%%", 5)
    tf.logging.warning(msg="named")
    for count in range(3):
        tf.logging.log_every_n(tf.logging.ERROR, "every %d", 2, count)
    tf.get_logger().handlers.pop()


try:
    tf.app.run(argv=["program", "--steps", "4", "-h", "--other"])
except SystemExit as end:
    print(end.code)

Pair = collections.namedtuple("Pair", "a b")


class Checks(tf.test.TestCase):
    def test_sessions(self):
        print(random.random(), np.random.rand(), self.get_temp_dir() == self.get_temp_dir() != tf.test.get_temp_dir())
        with self.cached_session() as first, self.test_session(config=tf.ConfigProto()) as second:
            print(first is second)
        show("another graph", lambda: self.cached_session(tf.Graph()).__enter__())
        with self.test_session(tf.Graph()) as own:
            print(own is first, tf.get_default_graph() is own.graph)
        show("closed", lambda: own.run([]))

    def test_comparisons(self):
        for a, b in [({"a": 1, "b": [2, 3]}, Pair(1, (2, 3))), ({"a": 1}, {"b": 1}), ({"a": 1}, [1]),
                     (Pair(1, 2), (1, 2)),
                     ([[1], [2, 3]], [[1], [2, 3.0]]), ([[1], [2, 3]], [[1], [2, 4]]), ([{"a": 1}], [{"a": 1.1}]),
                     (np.nan, np.nan), ([1], 1), (tf.constant([1.0]), [1 + 1e-7]), ({"a": tf.constant(1)}, {"a": 1})]:
            show("close", lambda: self.assertAllClose(a, b))
        for a, b in (np.nan, np.nan), (np.inf, np.inf), (1, 1.05), (1, 1.2):
            show("near", lambda: self.assertNear(a, b, 0.1))
            show("all near", lambda: self.assertArrayNear([a], np.array([b]), 0.1))
        show("equal", lambda: self.assertAllEqual([1, 1], 1))


result = unittest.TestResult()
unittest.defaultTestLoader.loadTestsFromTestCase(Checks).run(result)
print(result.testsRun, len(result.skipped), result.errors, result.failures)
