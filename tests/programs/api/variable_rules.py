"""What variables accept and refuse, when they are built and when they run."""
import functools

import numpy as np
import tensorflow as tf


def started(tensor):
    tf.global_variables_initializer().run()
    return tensor.eval()


def add_in_place(variable):
    variable += 1
    return variable.name


def through_proto(variable):
    twin = tf.Variable(variable_def=variable.to_proto(), use_resource=variable.to_proto().is_resource)
    started(twin.assign(4.0))
    return twin.name, twin.trainable, variable.eval()


def feed_other_shape(variable):
    value = tf.placeholder(tf.float32)
    return tf.get_default_session().run(variable.assign(value), {value: [1, 2, 3]})


def descend_first(variable):
    tf.train.GradientDescentOptimizer(1.0).apply_gradients([(1.0, variable)]).run()


ON_READ = tf.VariableSynchronization.ON_READ
CASES = {
    "other shape before a value": lambda make: feed_other_shape(make([1.0, 2.0])),
    "partly known shape": lambda make: started(make([1.0, 2.0], shape=[None])),
    "unknown initial shape": lambda make: make(tf.placeholder(tf.float32, [None])).shape.as_list(),
    "read before a value": lambda make: make(1.0).eval(),
    "add before a value": lambda make: make(1.0).assign_add(1.0, read_value=False).run(),
    "descend before a value": lambda make: descend_first(make(1.0)),
    "no elements": lambda make: make(np.zeros((0, 2))).eval().shape,
    "start from a write": lambda make: make(make(1.0).assign(2.0)).name,
    "write to a write": lambda make: started(tf.assign_add(make(1.0).assign(5.0), 2.0)),
    "+=": lambda make: add_in_place(make(1.0)),
    "set_shape": lambda make: make([1.0]).set_shape([1]),
    "scatter_mul": lambda make: started(tf.scatter_mul(make([1.0, 2.0]), [1], [3.0])),
    "scatter a list": lambda make: make([1.0]).scatter_add([1.0]),
    "trainable on read": lambda make: make(1.0, True, synchronization=ON_READ),
    "aggregation": lambda make: make(1.0, aggregation="all"),
    "constraint": lambda make: make(1.0, constraint=5),
    "repeated key": lambda make: [make(1.0, collections=["mine", "mine"]).name, len(tf.get_collection("mine"))],
    "read as another dtype": lambda make: tf.raw_ops.ReadVariableOp(resource=make(1).op.outputs[0], dtype=tf.float32),
    "proto": lambda make: through_proto(make(3.0, trainable=False)),
    "real step": lambda make: [make(1.0, name="global_step"), tf.train.get_global_step()],
    "two steps": lambda make: [[make(0, collections=["global_step"]).name for _ in "ab"], tf.train.get_global_step()],
    "uncollected": lambda make: [make(0, False, []).name, tf.report_uninitialized_variables().eval().tolist()],
}

for label, case in CASES.items():
    for is_resource in False, True:
        with tf.Graph().as_default(), tf.Session():
            try:
                outcome = case(functools.partial(tf.Variable, use_resource=is_resource))
            except Exception as error:
                outcome = type(error).__name__
            print(label, "resource" if is_resource else "reference", outcome)
