"""Subclasses override an optimizer's private methods, and the update ops keep to TensorFlow at their edges."""
import numpy as np
import tensorflow as tf

train = tf.train


class Traced(train.AdamOptimizer):
    def _create_slots(self, var_list):
        super()._create_slots(var_list)
        self._create_non_slot_variable(0, "calls", var_list[0])
        for variable in var_list:
            self._get_or_make_slot(variable, tf.ones(variable.shape), "trace", "Trace")

    def _prepare(self):
        super()._prepare()
        self._lr_t *= self._lr

    def _apply_dense(self, grad, var):
        return tf.group(super()._apply_dense(grad, var), self.get_slot(var, "trace").assign_add(grad))

    def _resource_apply_sparse(self, grad, var, indices):
        return super()._resource_apply_sparse(-grad, var, indices)

    def _finish(self, update_ops, name_scope):
        calls = self._get_non_slot_variable("calls", tf.get_default_graph())
        return super()._finish(update_ops + [calls.assign_add(1)], name_scope)


class DenseOnly(train.Optimizer):
    def _apply_dense(self, grad, var):
        return var.assign_sub(grad)

    def _valid_dtypes(self):
        return {tf.float32}


def steps(optimizer, gradient, dtype=tf.float32, is_sparse=False, **options):
    variable = tf.Variable(tf.ones([2], dtype), **options)
    values = tf.constant(gradient, dtype, [2])
    rows = tf.IndexedSlices(values, tf.constant([1, 1]))
    step = optimizer.apply_gradients([(rows if is_sparse else values, variable)])
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(step)
        sess.run(step)
        return [np.round(value.astype(float), 3).tolist() for value in sess.run([variable] + optimizer.variables())]


def descent():
    return train.GradientDescentOptimizer(1.0)


for label, case in {
    "traced": lambda: steps(Traced(0.5), 2.0),
    "traced rows": lambda: steps(Traced(0.5), 2.0, is_sparse=True, use_resource=True),
    "no hook for rows": lambda: steps(DenseOnly(False, "Dense"), 1.0, is_sparse=True),
    "no hook for resources": lambda: steps(DenseOnly(False, "Dense"), 1.0, use_resource=True),
    "own dtypes": lambda: DenseOnly(False, "Dense").minimize(tf.Variable(1.0, dtype=tf.float64)),
    "constraint": lambda: steps(descent(), 0.75, constraint=tf.abs),
    "constraint on rows": lambda: steps(descent(), 1.0, is_sparse=True, constraint=tf.abs),
    "gate": lambda: descent().minimize(tf.Variable(1.0), gate_gradients=7),
    "tensor": lambda: descent().apply_gradients([(1.0, tf.constant(1.0))]),
    "no name": lambda: train.AdamOptimizer(name=""),
    "ftrl from zero": lambda: steps(train.FtrlOptimizer(1.0, initial_accumulator_value=0.0), 0.0),
    "ftrl without a rate": lambda: steps(train.FtrlOptimizer(0.0), 1.0),
    "negative l1": lambda: steps(train.ProximalGradientDescentOptimizer(0.25, -1.0), 1.0),
    "negative l2": lambda: steps(train.ProximalAdagradOptimizer(1.0, l2_regularization_strength=-1.0), 1.0),
    "half underflows": lambda: steps(train.AdamOptimizer(0.1), 1e-3, tf.float16)[0],
    "half overflows": lambda: steps(train.RMSPropOptimizer(0.1), 300.0, tf.float16)[0],
}.items():
    with tf.Graph().as_default():
        try:
            print(label, case())
        except Exception as error:
            print(label, type(error).__name__)
